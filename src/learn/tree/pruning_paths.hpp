// From the user's options to the recipes worth trying.
#pragma once

#include "learn/tree/tune.hpp"

namespace id3 {

// A single path with one strength if the options leave nothing to choose.
std::vector<PruningPath> pruning_paths_for(const TrainingContext& context, const TrainOptions& options,
                                           const Selection& rows);

}  // namespace id3
