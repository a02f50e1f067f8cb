// How a model of numbers did on rows whose answers are known: in all, and rule by rule.
#pragma once

#include <vector>

#include "evaluate/regression_metrics.hpp"

namespace id3 {

struct RuleErrors {
    RegressionMetrics all{};
    std::vector<RegressionMetrics> by_answer{};  // empty for an equation, and for cross-validation
    bool is_weighted = false;
};

}  // namespace id3
