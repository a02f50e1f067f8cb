// A decision tree as flat vectors. It knows nothing of how it was learned, or will be printed or saved.
#pragma once

#include <optional>
#include <vector>

#include "model/answer/class_counts.hpp"
#include "model/shape/split.hpp"

namespace id3 {

using NodeId = std::uint32_t;

// Nodes are stored in the order in which rules print: each node, then its branches' subtrees in turn.
// So children follow their parent, and one backward pass works from the leaves up.
class Tree {
public:
    static constexpr NodeId root = 0;

    [[nodiscard]] NodeId size() const { return static_cast<NodeId>(nodes_.size()); }
    [[nodiscard]] std::size_t rule_count() const { return nodes_.size() - forks_.size(); }
    [[nodiscard]] std::size_t depth() const { return depth_; }

    [[nodiscard]] bool is_leaf(NodeId node) const { return nodes_[node].is_leaf; }
    [[nodiscard]] const Split& split(NodeId inner) const { return fork(inner).split; }
    [[nodiscard]] std::span<const NodeId> children(NodeId node) const;  // by branch; none for a leaf

    // Counted from 1. An inner node answers for rows that no branch takes, and has no number.
    [[nodiscard]] std::optional<std::size_t> rule_number(NodeId node) const;

    // Of the training rows that reached the node:
    [[nodiscard]] ClassCounts counts(NodeId node) const;
    [[nodiscard]] ClassId label(NodeId node) const { return nodes_[node].majority.label; }
    [[nodiscard]] RowCount rows(NodeId node) const { return nodes_[node].rows; }
    [[nodiscard]] RowCount correct(NodeId node) const { return nodes_[node].majority.rows; }
    [[nodiscard]] double confidence(NodeId node) const {
        return static_cast<double>(correct(node)) / rows(node);
    }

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
        NodeId node = root;
        while (const auto next = step(node, cells, row)) node = *next;
        return node;
    }

    // Ascending, without repeats.
    [[nodiscard]] std::vector<ColumnId> tested_columns() const;

    bool operator==(const Tree&) const = default;

private:
    friend class TreeBuilder;

    struct Node {
        ClassCount majority;
        RowCount rows;
        std::uint32_t counts_end;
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
    std::vector<ClassCount> counts_;
    std::size_t depth_ = 0;
};

// Takes nodes in the tree's order, and links each to the nearest split that still lacks a child.
class TreeBuilder {
public:
    void add(ClassCounts counts, std::optional<Split> split);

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

// A copy in which each node marked in `make_leaf` has lost all that was below it.
Tree cut_back(const Tree& tree, const std::vector<bool>& make_leaf);

struct TreeModel {
    Schema schema{};
    Tree tree{};

    [[nodiscard]] const std::string& class_name(NodeId node) const {
        return schema.target.values[tree.label(node)];
    }
    bool operator==(const TreeModel&) const = default;
};

}  // namespace id3
