#include "learn/prune/rule_budget.hpp"

#include <limits>
#include <unordered_map>

namespace id3 {
namespace {

constexpr double impossible = std::numeric_limits<double>::infinity();

// Item n is the least loss, in errors plus charges, with exactly n rules.
using LossByRules = std::vector<double>;

class Knapsack {
public:
    Knapsack(const Tree& tree, const NodeErrors& errors, double errors_per_rule, LeafMarks& leaves)
        : tree_(tree), errors_(errors), errors_per_rule_(errors_per_rule), leaves_(leaves) {}

    LossByRules solve(NodeId node, std::size_t budget) {
        const auto children = tree_.children(node);
        LossByRules losses{impossible, impossible};
        if (!leaves_[node] && children.size() <= budget) {
            losses = {errors_.as_fallback[node]};
            // Each of the other children needs a rule at least.
            for (const NodeId child : children)
                losses = share(losses, child, solve(child, budget - children.size() + 1), budget);
        }
        losses[1] = errors_.as_leaf[node] + errors_per_rule_;
        return losses;
    }

    void spend(NodeId node, std::size_t rules) {
        if (rules == 1) {
            leaves_[node] = true;
            return;
        }
        const auto children = tree_.children(node);
        for (std::size_t branch = children.size(); branch-- > 0;) {
            const std::size_t own = share_of_.at(children[branch])[rules];
            spend(children[branch], own);
            rules -= own;
        }
    }

private:
    LossByRules share(const LossByRules& elder, NodeId child, const LossByRules& own, std::size_t budget) {
        LossByRules both(std::min(elder.size() + own.size() - 1, budget + 1), impossible);
        std::vector<std::uint32_t>& shares = share_of_[child];
        shares.resize(both.size());
        for (std::uint32_t rules = 1; rules < own.size(); ++rules) {
            for (std::size_t others = 0; others < elder.size() && others + rules < both.size(); ++others) {
                if (elder[others] + own[rules] >= both[others + rules]) continue;
                both[others + rules] = elder[others] + own[rules];
                shares[others + rules] = rules;
            }
        }
        return both;
    }

    const Tree& tree_;
    const NodeErrors& errors_;
    double errors_per_rule_;
    LeafMarks& leaves_;
    // For each number of rules that a child and its elder siblings have together, the child's share.
    std::unordered_map<NodeId, std::vector<std::uint32_t>> share_of_;
};

}  // namespace

LeafMarks fit_to_budget(const Tree& tree, const NodeErrors& errors, const PruneGoal& goal, LeafMarks leaves) {
    Knapsack knapsack(tree, errors, goal.errors_per_rule, leaves);
    const LossByRules losses = knapsack.solve(Tree::root, goal.max_rules.value_or(tree.rule_count()));
    std::size_t best = 1;
    for (std::size_t rules = 2; rules < losses.size(); ++rules) {
        if (is_fewer(losses[rules], losses[best])) best = rules;
    }
    knapsack.spend(Tree::root, best);
    return leaves;
}

}  // namespace id3
