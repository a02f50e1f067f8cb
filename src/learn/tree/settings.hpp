// What the user's options settle before any tree or list is grown.
#pragma once

#include <memory>

#include "learn/prune/loss.hpp"
#include "learn/tally/features.hpp"

namespace id3 {

bool asks_for_numbers(const TrainOptions& options);

// Throws if the options make no sense.
void check_options(const TrainOptions& options);

FeatureTuning feature_tuning_for(const TrainOptions& options);

Rounding rounding_for(const TrainOptions& options);

std::unique_ptr<const Loss> loss_for(const Aim& aim, const Selection& rows);

}  // namespace id3
