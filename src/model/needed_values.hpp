// Leaves out of a model the values that no rule needs, such as the addresses of a column that it never tests.
#pragma once

#include "model/rule_set.hpp"

namespace id3 {

// The result gives the same answers and prints the same rules, but its codes are no longer those of the
// training table. None if the model needs all its values.
std::optional<RuleSet> without_needless_values(const RuleSet& model);

}  // namespace id3
