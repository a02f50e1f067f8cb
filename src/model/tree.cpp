#include "model/tree.hpp"

#include <set>
#include <utility>

namespace id3 {
namespace {

std::size_t place_in(std::span<const Condition> path, ColumnId column) {
    return static_cast<std::size_t>(std::ranges::find(path, column, &Condition::column) - path.begin());
}

struct Walker {
    const Tree& tree;
    const Visitor& enter;
    const Visitor& leave;
    std::vector<Condition> path{};

    void visit_node(Visit visit) {
        visit.path = path;
        if (enter) enter(visit);
        for (BranchId branch = 0; branch < tree.children(visit.node).size(); ++branch) follow(visit, branch);
        visit.path = path;  // the vector may have moved
        if (leave) leave(visit);
    }

    void follow(const Visit& from, BranchId branch) {
        const Condition edge = condition_of(tree.split(from.node), branch);
        const std::size_t place = place_in(path, edge.column);
        const Visit child{.node = tree.children(from.node)[branch],
                          .depth = from.depth + 1,
                          .parent = from.node,
                          .branch = branch,
                          .edge = &edge};
        if (place == path.size()) {
            path.push_back(edge);
            visit_node(child);
            path.pop_back();
        } else {
            Condition wider = std::exchange(path[place], intersection(path[place], edge));
            visit_node(child);
            path[place] = std::move(wider);
        }
    }
};

}  // namespace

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

void walk(const Tree& tree, const Visitor& enter, const Visitor& leave) {
    Walker{tree, enter, leave}.visit_node({});
}

RuleRange rules_under(const Tree& tree, NodeId node) {
    NodeId first = node;
    while (!tree.is_leaf(first)) first = tree.children(first).front();
    NodeId last = node;
    while (!tree.is_leaf(last)) last = tree.children(last).back();
    return {tree.rule_number(first).value(), tree.rule_number(last).value()};
}

std::vector<Condition> path_to(const Tree& tree, NodeId node) {
    std::vector<Condition> path;
    for (NodeId here = Tree::root; here != node;) {
        // Subtrees are stored in turn, so the node lies under the last child that does not come after it.
        const auto children = tree.children(here);
        const auto branch =
            static_cast<BranchId>(std::ranges::upper_bound(children, node) - children.begin() - 1);
        const Condition edge = condition_of(tree.split(here), branch);
        const std::size_t place = place_in(path, edge.column);
        if (place == path.size()) {
            path.push_back(edge);
        } else {
            path[place] = intersection(path[place], edge);
        }
        here = children[branch];
    }
    return path;
}

}  // namespace id3
