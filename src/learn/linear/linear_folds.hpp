// Cross-validation of a regression.
#pragma once

#include "evaluate/folds.hpp"
#include "evaluate/regression_metrics.hpp"

namespace id3 {

// The metrics of each degree from 1 up. Every fold learns its own means and references.
std::vector<RegressionMetrics> cross_validate_degrees(const Dataset& data, const Folds& folds,
                                                      std::size_t highest, const Feedback& feedback);

}  // namespace id3
