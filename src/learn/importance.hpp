// How much each column contributes to a tree or a list.
#pragma once

#include "model/rule_set.hpp"

namespace id3 {

struct Importance {
    ColumnId column = 0;
    double share = 0;  // of what all the tests and terms gain: information, or a fall in squared error
};

// Largest first. Empty if the model gains nothing.
std::vector<Importance> importances(const RuleSet& model);

}  // namespace id3
