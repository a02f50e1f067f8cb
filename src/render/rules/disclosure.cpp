#include "render/rules/disclosure.hpp"

#include <algorithm>

namespace id3 {

Disclosure::Disclosure(const RuleSet& model) {
    if (model.linear || model.training_rows() < least_training_rows) return;
    if (model.shape.is_card()) {
        // The answer for a total comes from all the rows, so only a rule's points can tell of a few.
        for (NodeId node = 0; node < model.shape.size(); ++node) nodes_.push_back({Shown::in_full, node});
        for (const RowCount rows : model.rule_rows) folded_rules_ += allows_points_of(rows) ? 0 : 1;
        return;
    }
    for (NodeId node = 0; node < model.shape.size(); ++node) {
        const bool is_small = model.rows_behind(node) > 0 && model.rows_behind(node) < least_rows;
        nodes_.push_back({is_small ? Shown::as_folded : Shown::in_full, node});
        if (is_small && model.shape.is_leaf(node)) ++folded_rules_;
    }
    if (model.shape.is_tree()) fold_branches(model.shape.tree());
    withhold_forks(model);
}

std::vector<NodeId> Disclosure::rules_and_pools(const Shape& shape) const {
    std::vector<NodeId> listed;
    for (NodeId node = 0; node < shape.size(); ++node) {
        if (shape.is_leaf(node) ? of(node) == Shown::in_full : of(node) == Shown::as_pool)
            listed.push_back(node);
    }
    return listed;
}

void Disclosure::fold_branches(const Tree& tree) {
    const auto is_small = [&](NodeId node) { return of(node) == Shown::as_folded; };
    for (NodeId fork = 0; fork < tree.size(); ++fork) {
        if (tree.is_leaf(fork)) continue;
        const std::span<const NodeId> children = tree.children(fork);
        if (shows_branches(fork) && std::ranges::all_of(children, is_small))
            nodes_[fork].shown = Shown::as_pool;
        const auto first = std::ranges::find_if(children, is_small);
        for (const NodeId child : children) {
            if (!shows_branches(fork)) {
                nodes_[child].shown = Shown::not_at_all;
            } else if (is_small(child) && child != *first) {
                nodes_[child] = {Shown::not_at_all, *first};
            }
        }
    }
}

// Complementary suppression: a fork's figures, less the nearest figures below it, are those of the folded
// rows in between, so there must be none of those or enough. A formula's bounds are the extremes of its rows,
// any of which may be a folded rule's answer.
void Disclosure::withhold_forks(const RuleSet& model) {
    const bool has_bounds = model.answers.has_formulas();
    const std::vector<std::optional<NodeId>> parents = model.shape.parents();
    std::vector<std::size_t> rows_between(nodes_.size());
    std::vector<bool> holds_folded(nodes_.size());
    for (NodeId node = model.shape.size(); node-- > 0;) {
        const bool are_too_few = rows_between[node] > 0 && rows_between[node] < least_rows;
        if (of(node) == Shown::in_full && (are_too_few || (has_bounds && holds_folded[node])))
            nodes_[node].shown = Shown::as_test;
        const std::optional<NodeId> parent = parents[node];
        if (!parent) continue;
        if (of(node) != Shown::in_full) holds_folded[*parent] = true;
        if (!shows_figures(node))
            rows_between[*parent] +=
                of(node) == Shown::as_test ? rows_between[node] : model.answers.rows(node);
    }
}

}  // namespace id3
