// What the training rows show of each rule beyond its answer: how many of them lack a tested cell, and how
// much each column moves the formulas or the total.
#pragma once

#include "model/rule_set.hpp"

namespace id3 {

// Fills RuleSet::missing, term_shares and rule_rows. `rows` are those that the answers were counted from.
void add_rule_statistics(RuleSet& model, const Selection& rows);

}  // namespace id3
