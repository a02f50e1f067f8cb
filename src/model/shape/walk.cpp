#include "model/shape/walk.hpp"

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
            Condition wider = std::exchange(path[place], both(path[place], edge));
            visit_node(child);
            path[place] = std::move(wider);
        }
    }
};

}  // namespace

void walk(const Tree& tree, const Visitor& enter, const Visitor& leave) {
    Walker{tree, enter, leave}.visit_node({});
}

RuleRange rules_under(const Tree& tree, NodeId node) {
    NodeId first = node;
    while (!tree.is_leaf(first)) first = tree.children(first).front();
    return {tree.rule_number(first).value(), tree.rule_number(last_under(tree, node)).value()};
}

NodeId last_under(const Tree& tree, NodeId node) {
    while (!tree.is_leaf(node)) node = tree.children(node).back();
    return node;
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
            path[place] = both(path[place], edge);
        }
        here = children[branch];
    }
    return path;
}

}  // namespace id3
