#include "model/shape/tree.hpp"

#include <set>

namespace id3 {

Tree Tree::one_leaf() {
    TreeBuilder builder;
    builder.add(std::nullopt);
    return std::move(builder).finish();
}

std::span<const NodeId> Tree::children(NodeId node) const {
    if (is_leaf(node)) return {};
    return std::span(children_).subspan(fork(node).first_child, split(node).branches());
}

std::optional<std::size_t> Tree::rule_number(NodeId node) const {
    if (!is_leaf(node)) return std::nullopt;
    return node - nodes_[node].forks_before + 1;
}

std::vector<std::optional<NodeId>> Tree::parents() const {
    std::vector<std::optional<NodeId>> found(size());
    for (NodeId node = 0; node < size(); ++node) {
        for (const NodeId child : children(node)) found[child] = node;
    }
    return found;
}

std::vector<NodeId> Tree::leaves() const {
    std::vector<NodeId> found;
    found.reserve(rule_count());
    for (NodeId node = 0; node < size(); ++node) {
        if (is_leaf(node)) found.push_back(node);
    }
    return found;
}

std::vector<ColumnId> Tree::tested_columns() const {
    std::set<ColumnId> columns;
    for (const Fork& fork : forks_) columns.insert(fork.split.column);
    return {columns.begin(), columns.end()};
}

void TreeBuilder::add(std::optional<Split> split) {
    const NodeId node = tree_.size();
    std::uint32_t depth = 0;
    if (!open_.empty()) {
        const OpenBranch branch = open_.back();
        open_.pop_back();
        tree_.children_[branch.slot] = node;
        depth = branch.depth;
    }
    tree_.depth_ = std::max<std::size_t>(tree_.depth_, depth);
    tree_.nodes_.push_back(
        {.forks_before = static_cast<std::uint32_t>(tree_.forks_.size()), .is_leaf = !split});
    if (!split) return;

    const auto first_child = static_cast<std::uint32_t>(tree_.children_.size());
    tree_.children_.resize(first_child + split->branches());
    for (BranchId branch = split->branches(); branch-- > 0;)
        open_.push_back({node, first_child + branch, depth + 1});
    tree_.forks_.push_back({std::move(*split), first_child});
}

Subtree cut_back(const Tree& tree, const std::vector<bool>& make_leaf) {
    TreeBuilder builder;
    std::vector<NodeId> origins;
    std::vector<NodeId> pending{Tree::root};
    while (!pending.empty()) {
        const NodeId node = pending.back();
        pending.pop_back();
        origins.push_back(node);
        if (tree.is_leaf(node) || make_leaf[node]) {
            builder.add(std::nullopt);
        } else {
            builder.add(tree.split(node));
            pending.insert(pending.end(), tree.children(node).rbegin(), tree.children(node).rend());
        }
    }
    return {std::move(builder).finish(), std::move(origins)};
}

}  // namespace id3
