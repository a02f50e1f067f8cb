// From the user's options to the recipes worth trying.
#pragma once

#include <memory>

#include "learn/tree/tune.hpp"

namespace id3 {

bool asks_for_numbers(const TrainOptions& options);

// Throws if the options make no sense.
void check_options(const TrainOptions& options);

FeatureTuning feature_tuning_for(const TrainOptions& options);

Rounding rounding_for(const TrainOptions& options);

std::unique_ptr<const Loss> loss_for(const Aim& aim, const Selection& rows);

// A single path with one strength if the options leave nothing to choose.
std::vector<PruningPath> pruning_paths_for(const TrainingContext& context, const TrainOptions& options,
                                           const Selection& rows);

}  // namespace id3
