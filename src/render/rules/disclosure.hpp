// What a page shows of a model. A rule of a few rows tells of those very rows, so the page folds it away.
#pragma once

#include <cstdint>
#include <vector>

#include "model/rule_set.hpp"

namespace id3 {

enum class Shown : std::uint8_t {
    in_full,
    as_pool,     // a fork whose branches are all too small: it has figures, and stands for their rules
    as_test,     // a fork whose own figures or formula would give a folded rule away
    as_folded,   // a rule or branch that is too small: it has a line, but no answer
    not_at_all,  // as another node's line stands for it
};

// It stands in place of an answer that the page does not show.
constexpr const char* folded_answer = "folded";

class Disclosure {
public:
    static constexpr std::size_t least_rows = 5;
    static constexpr std::size_t least_training_rows = 100;

    // It shows everything.
    Disclosure() = default;

    // A model of under 100 rows is taken for a classroom example, and shown in full.
    explicit Disclosure(const RuleSet& model);

    [[nodiscard]] Shown of(NodeId node) const { return nodes_.empty() ? Shown::in_full : nodes_[node].shown; }
    [[nodiscard]] bool shows_figures(NodeId node) const {
        return of(node) == Shown::in_full || of(node) == Shown::as_pool;
    }
    [[nodiscard]] bool shows_branches(NodeId node) const {
        return of(node) == Shown::in_full || of(node) == Shown::as_test;
    }

    // The small branches of a fork share the line of the first. Any other node has its own.
    [[nodiscard]] NodeId line_of(NodeId node) const { return nodes_.empty() ? node : nodes_[node].line; }

    // Whether the mean of so many rows, of any table, may be shown.
    [[nodiscard]] bool allows_mean_of(std::size_t rows) const { return nodes_.empty() || rows >= least_rows; }

    // Whether the points of a scorecard's rule that so many rows fit may be shown.
    [[nodiscard]] bool allows_points_of(std::size_t rows) const { return rows == 0 || allows_mean_of(rows); }

    [[nodiscard]] std::size_t folded_rules() const { return folded_rules_; }

    // The rules that are shown in full, and the pools, in the order of their numbers.
    [[nodiscard]] std::vector<NodeId> rules_and_pools(const Shape& shape) const;

private:
    struct Node {
        Shown shown = Shown::in_full;
        NodeId line = 0;
    };

    void fold_branches(const Tree& tree);
    void withhold_forks(const RuleSet& model);

    std::vector<Node> nodes_;
    std::size_t folded_rules_ = 0;
};

}  // namespace id3
