// What pruning compared at each node, kept for the worked solution.
#pragma once

#include <vector>

#include "learn/prune/prune.hpp"

namespace id3 {

enum class PruningVerdict {
    leaf,  // it was grown as one
    kept,
    no_better,
    all_alike,     // its leaves give one answer
    over_ceiling,  // it pays, but less than the rules that stay
};

// The errors are the pruning's own estimates, without the charge for each rule.
struct PruningStep {
    NodeId node = Tree::root;
    double as_leaf = 0;
    SubtreeScore as_subtree{};  // with what lies below it already pruned
    PruningVerdict verdict = PruningVerdict::leaf;
};

// Each node after its children. `leaves` are what pruning towards that goal made of the tree.
std::vector<PruningStep> pruning_steps(const Tree& tree, const AnswersAlike& alike, const NodeErrors& errors,
                                       const PruneGoal& goal, const LeafMarks& leaves);

}  // namespace id3
