// Brings a model that an earlier release saved up to the current format. No other code knows the old formats.
#pragma once

#include "model/file/trained_model.hpp"

namespace id3 {

// Each version only added keys, so the current reader has read the model, and left those at their defaults.
void migrate(TrainedModel& model, unsigned version);

}  // namespace id3
