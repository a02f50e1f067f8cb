// The one walk of a tree that all printers and exports share.
#pragma once

#include <functional>
#include <span>

#include "model/shape/condition.hpp"
#include "model/shape/tree.hpp"

namespace id3 {

// A node, and how the walk got there.
struct Visit {
    NodeId node = Tree::root;
    std::size_t depth = 0;
    std::optional<NodeId> parent{};
    BranchId branch = 0;                // of the parent's split
    const Condition* edge = nullptr;    // that branch's own condition; null at the root
    std::span<const Condition> path{};  // all conditions from the root, merged to one for each column
};

using Visitor = std::function<void(const Visit&)>;

// Depth first. `enter` sees a node before its children, and `leave` after them. Either may be empty.
void walk(const Tree& tree, const Visitor& enter, const Visitor& leave = {});

struct RuleRange {
    std::size_t first = 0;
    std::size_t last = 0;
};

RuleRange rules_under(const Tree& tree, NodeId node);

// A subtree's nodes are those from its root to this leaf.
NodeId last_under(const Tree& tree, NodeId node);

// The merged conditions that lead to one node.
std::vector<Condition> path_to(const Tree& tree, NodeId node);

}  // namespace id3
