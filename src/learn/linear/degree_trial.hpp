// How one degree did, so that overfitting can be seen.
#pragma once

#include "evaluate/regression_metrics.hpp"

namespace id3 {

struct DegreeTrial {
    std::size_t degree = 1;
    std::size_t terms = 0;
    double training_rmse = 0;
    std::optional<RegressionMetrics> cross_validation{};
    std::optional<RegressionMetrics> test{};
};

}  // namespace id3
