// A decision tree as flat vectors. It knows where a row goes, and not what is answered there.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "model/condition.hpp"

namespace id3 {

// A shape leads a row to the number of an answer, and knows no more of it.
using AnswerId = std::uint32_t;

// The answer for all the training rows together, before any test.
constexpr AnswerId overall_answer = 0;

// Whether a row would get the same result from either answer.
using AnswersAlike = std::function<bool(AnswerId, AnswerId)>;

// Every node has an answer, under its own number.
using NodeId = AnswerId;

// Nodes are stored in the order in which rules print: each node, then its branches' subtrees in turn.
// So children follow their parent, and one backward pass works from the leaves up.
class Tree {
public:
    static constexpr NodeId root = overall_answer;

    // A tree that tests nothing.
    static Tree one_leaf();

    [[nodiscard]] NodeId size() const { return static_cast<NodeId>(nodes_.size()); }
    [[nodiscard]] std::size_t rule_count() const { return nodes_.size() - forks_.size(); }
    [[nodiscard]] std::size_t depth() const { return depth_; }

    [[nodiscard]] bool is_leaf(NodeId node) const { return nodes_[node].is_leaf; }
    [[nodiscard]] const Split& split(NodeId inner) const { return fork(inner).split; }
    [[nodiscard]] std::span<const NodeId> children(NodeId node) const;  // by branch; none for a leaf

    // Counted from 1. An inner node answers for rows that no branch takes, and has no number.
    [[nodiscard]] std::optional<std::size_t> rule_number(NodeId node) const;

    // The child that a row goes to next, if there is one.
    [[nodiscard]] std::optional<NodeId> step(NodeId node, const Cells& cells, std::size_t row) const {
        if (is_leaf(node)) return std::nullopt;
        const Fork& here = fork(node);
        const auto branch = branch_of(here.split, cells, row);
        if (!branch) return std::nullopt;
        return children_[here.first_child + *branch];
    }

    // The node that answers for a row: a leaf, or the node at which no branch fits.
    [[nodiscard]] NodeId route(const Cells& cells, std::size_t row) const {
        return route(cells, row, [](NodeId) {});
    }

    // The same, calling `pass` with each node on the way, that one included.
    template <typename Pass>
    [[nodiscard]] NodeId route(const Cells& cells, std::size_t row, const Pass& pass) const {
        for (NodeId node = root;;) {
            pass(node);
            const auto next = step(node, cells, row);
            if (!next) return node;
            node = *next;
        }
    }

    // By node. The root has none.
    [[nodiscard]] std::vector<std::optional<NodeId>> parents() const;

    // In the order of their rules.
    [[nodiscard]] std::vector<NodeId> leaves() const;

    // Ascending, without repeats.
    [[nodiscard]] std::vector<ColumnId> tested_columns() const;

    bool operator==(const Tree&) const = default;

private:
    friend class TreeBuilder;

    struct Node {
        std::uint32_t forks_before;
        bool is_leaf;

        bool operator==(const Node&) const = default;
    };

    struct Fork {
        Split split;
        std::uint32_t first_child;

        bool operator==(const Fork&) const = default;
    };

    [[nodiscard]] const Fork& fork(NodeId inner) const { return forks_[nodes_[inner].forks_before]; }

    std::vector<Node> nodes_;
    std::vector<Fork> forks_;
    std::vector<NodeId> children_;
    std::size_t depth_ = 0;
};

// Takes nodes in the tree's order, and links each to the nearest split that still lacks a child.
class TreeBuilder {
public:
    void add(std::optional<Split> split);

    // Of the node that comes next.
    [[nodiscard]] std::optional<NodeId> next_parent() const {
        return open_.empty() ? std::nullopt : std::optional(open_.back().parent);
    }

    [[nodiscard]] bool is_complete() const { return tree_.size() > 0 && open_.empty(); }
    [[nodiscard]] Tree finish() && { return std::move(tree_); }

private:
    struct OpenBranch {
        NodeId parent;
        std::uint32_t slot;  // in Tree::children_
        std::uint32_t depth;
    };

    Tree tree_;
    std::vector<OpenBranch> open_;  // the next to fill is last
};

struct Subtree {
    Tree shape;
    std::vector<NodeId> origins;  // by node: its number in the whole tree
};

// A copy in which each node marked in `make_leaf` has lost all that was below it.
Subtree cut_back(const Tree& tree, const std::vector<bool>& make_leaf);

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

// The merged conditions that lead to one node.
std::vector<Condition> path_to(const Tree& tree, NodeId node);

}  // namespace id3
