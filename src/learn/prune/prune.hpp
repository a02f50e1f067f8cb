// Pruning, as a pass over a grown tree. Every method comes down to this, with its own estimate of errors.
#pragma once

#include "learn/prune/node_errors.hpp"
#include "model/shape/tree.hpp"

namespace id3 {

// By node: whether it is a leaf of the pruned tree, if the pruned tree reaches it at all.
using LeafMarks = std::vector<bool>;

struct PruneGoal {
    double errors_per_rule = 0;  // what a rule must save to earn its place
    std::optional<std::size_t> max_rules{};

    bool operator==(const PruneGoal&) const = default;
};

// The subtree with the least errors plus charges. Of equals it takes the smaller, and it keeps no split
// whose leaves all agree.
LeafMarks best_subtree(const Tree& tree, const AnswersAlike& alike, const NodeErrors& errors,
                       const PruneGoal& goal);

// Calls `visit(node, is_leaf)` for each node of the subtree.
template <typename Visit>
void for_each_kept(const Tree& tree, const LeafMarks& leaves, const Visit& visit) {
    for (std::vector<NodeId> pending{Tree::root}; !pending.empty();) {
        const NodeId node = pending.back();
        pending.pop_back();
        const bool is_leaf = leaves[node] || tree.is_leaf(node);
        visit(node, is_leaf);
        if (!is_leaf) pending.insert(pending.end(), tree.children(node).begin(), tree.children(node).end());
    }
}

struct SubtreeScore {
    std::size_t rules = 0;
    double errors = 0;

    bool operator==(const SubtreeScore&) const = default;
};

inline double with_charges(SubtreeScore score, const PruneGoal& goal) {
    return score.errors + goal.errors_per_rule * static_cast<double>(score.rules);
}

SubtreeScore score_subtree(const Tree& tree, const LeafMarks& leaves, const NodeErrors& errors);

// The charges per rule, ascending, at which cost-complexity pruning cuts its next weakest link.
std::vector<double> weakest_link_charges(const Tree& tree, const NodeErrors& errors);

}  // namespace id3
