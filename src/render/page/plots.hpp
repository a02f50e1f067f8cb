// The plots and tables of figures that suit a model.
#pragma once

#include "render/page/findings.hpp"

namespace id3 {

doc::Document plots_of(const TrainedModel& model, const Findings& findings);

}  // namespace id3
