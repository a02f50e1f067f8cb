// From the user's options to the recipes worth trying.
#pragma once

#include "learn/tree/tune.hpp"

namespace id3 {

// Throws if the options make no sense.
void check_options(const TrainOptions& options);

FeatureTuning feature_tuning_for(const TrainOptions& options);

// A single path with one strength if the options leave nothing to choose.
std::vector<PruningPath> pruning_paths_for(const TrainingContext& context, const TrainOptions& options,
                                           Rows rows);

}  // namespace id3
