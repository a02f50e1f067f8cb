// How much each column contributes to a model's rules.
#pragma once

#include "model/rule_set.hpp"

namespace id3 {

struct Importance {
    ColumnId column = 0;
    // Of what all the tests and terms gain: information, or a fall in squared error. In a scorecard, it is of
    // the variance of the points.
    double share = 0;
};

// Largest first. Empty if the model gains nothing.
std::vector<Importance> importances(const RuleSet& model);

}  // namespace id3
