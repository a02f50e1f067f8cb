// Each fold's rows are predicted by the whole procedure, run on the other rows alone.
#pragma once

#include "evaluate/class_metrics.hpp"
#include "evaluate/regression_metrics.hpp"
#include "learn/tree/train.hpp"

namespace id3 {

ClassMetrics cross_validate_classes(const TrainingContext& context, const TrainOptions& options,
                                    std::size_t folds, const Feedback& feedback = {});

RegressionMetrics cross_validate_numbers(const TrainingContext& context, const TrainOptions& options,
                                         std::size_t folds, const Feedback& feedback = {});

}  // namespace id3
