// From the user's options to the recipes worth trying.
#pragma once

#include "learn/tree/tune.hpp"

namespace id3 {

// Throws if the options make no sense.
void check_options(const TrainOptions& options);

FeatureTuning feature_tuning_for(const TrainOptions& options);

// A single ladder of one rung if the options leave nothing to choose.
std::vector<Ladder> ladders_for(const Workshop& workshop, const TrainOptions& options, Rows rows);

}  // namespace id3
