// The best subtree with at most N rules: a knapsack problem over the tree.
#pragma once

#include "learn/prune/prune.hpp"

namespace id3 {

// Marks more of `leaves`, so that at most goal.max_rules are left.
LeafMarks fit_to_budget(const Tree& tree, const NodeErrors& errors, const PruneGoal& goal, LeafMarks leaves);

}  // namespace id3
