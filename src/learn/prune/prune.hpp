// Post-pruning. Every method is one bottom-up pass over a grown tree, with its own estimate of the errors.
#pragma once

#include <cmath>
#include <vector>

#include "model/tree.hpp"

namespace id3 {

// What each node of a tree would lose. Pruning minimises the sum, whatever the loss is.
struct NodeErrors {
    std::vector<double> as_leaf;      // by node: its errors if it answered for every row that reaches it
    std::vector<double> as_fallback;  // by node: its errors on the rows that none of its branches takes

    NodeErrors& operator+=(const NodeErrors& more);
};

inline NodeErrors no_errors(std::size_t nodes) {
    return {std::vector<double>(nodes), std::vector<double>(nodes)};
}

// Whether `errors` is lower by more than rounding could explain.
inline bool is_fewer(double errors, double than) {
    return errors < than - 1e-9 - 1e-12 * std::abs(than);
}

// By node: whether it is a leaf of the pruned tree, if the pruned tree reaches it at all.
using LeafMarks = std::vector<bool>;

struct PruneGoal {
    double errors_per_rule = 0;  // the penalty for each rule: α in cost-complexity pruning
    std::optional<std::size_t> max_rules{};
    std::optional<std::size_t> max_depth{};
    bool keeps_root = false;  // its split stays, whatever it costs

    bool operator==(const PruneGoal&) const = default;
};

// The subtree with the least errors plus penalties. Of equals it takes the smaller, and it keeps no split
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

inline double penalised_errors(SubtreeScore score, const PruneGoal& goal) {
    return score.errors + goal.errors_per_rule * static_cast<double>(score.rules);
}

SubtreeScore score_subtree(const Tree& tree, const LeafMarks& leaves, const NodeErrors& errors);

// The values of α, ascending, at which cost-complexity pruning (CART) cuts its next weakest link.
std::vector<double> weakest_link_alphas(const Tree& tree, const NodeErrors& errors);

// What pruning compared at each node, kept for the worked solution.
enum class PruningVerdict {
    leaf,  // it was grown as one
    kept,
    required,  // it is kept because its column must come first
    no_better,
    all_alike,     // its leaves give one answer
    over_ceiling,  // it pays, but less than the rules that stay
};

// The errors are the pruning's own estimates, without the penalty for each rule.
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
