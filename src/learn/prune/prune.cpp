#include "learn/prune/prune.hpp"

#include <limits>
#include <queue>
#include <unordered_map>

#include "model/tree.hpp"

namespace id3 {

NodeErrors& NodeErrors::operator+=(const NodeErrors& more) {
    std::ranges::transform(as_leaf, more.as_leaf, as_leaf.begin(), std::plus{});
    std::ranges::transform(as_fallback, more.as_fallback, as_fallback.begin(), std::plus{});
    return *this;
}

namespace {

constexpr double impossible = std::numeric_limits<double>::infinity();

// Item n is the least loss, in errors plus penalties, with exactly n rules.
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
    // By child, then by the number of rules that it and its earlier siblings have together: the child's
    // share.
    std::unordered_map<NodeId, std::vector<std::uint32_t>> share_of_;
};

// The best subtree with at most goal.max_rules rules, by dynamic programming (a tree knapsack). It marks more
// of `leaves`.
LeafMarks fit_to_budget(const Tree& tree, const NodeErrors& errors, const PruneGoal& goal, LeafMarks leaves) {
    Knapsack knapsack(tree, errors, goal.errors_per_rule, leaves);
    const LossByRules losses = knapsack.solve(Tree::root, goal.max_rules.value_or(tree.rule_count()));
    std::size_t best = goal.keeps_root ? std::max<std::size_t>(tree.children(Tree::root).size(), 1) : 1;
    for (std::size_t rules = best + 1; rules < losses.size(); ++rules) {
        if (is_fewer(losses[rules], losses[best])) best = rules;
    }
    knapsack.spend(Tree::root, best);
    return leaves;
}

// Marks as a leaf each node whose subtree does not lower the errors plus penalties.
LeafMarks prune_bottom_up(const Tree& tree, const AnswersAlike& alike, const NodeErrors& errors,
                          const PruneGoal& goal, LeafMarks leaves) {
    std::vector<double> least(tree.size());
    for (NodeId node = tree.size(); node-- > 0;) {
        least[node] = errors.as_leaf[node] + goal.errors_per_rule;
        double as_split = errors.as_fallback[node];
        bool leaves_agree = true;
        for (const NodeId child : tree.children(node)) {
            as_split += least[child];
            leaves_agree = leaves_agree && leaves[child] && alike(child, node);
        }
        const bool is_required = goal.keeps_root && node == Tree::root && !tree.is_leaf(node);
        if (!is_required && (leaves_agree || !is_fewer(as_split, least[node]))) leaves[node] = true;
        if (!leaves[node]) least[node] = as_split;
    }
    return leaves;
}

// Marks each node that lies at the depth or below it.
LeafMarks too_deep(const Tree& tree, std::optional<std::size_t> max_depth) {
    LeafMarks leaves(tree.size());
    if (max_depth)
        walk(tree, {}, [&](const Visit& visit) { leaves[visit.node] = visit.depth >= *max_depth; });
    return leaves;
}

// A subtree in weakest-link pruning. Cutting it adds these errors and removes these rules.
struct Link {
    double errors = 0;
    double rules = 0;

    bool operator<(const Link& other) const { return errors * other.rules < other.errors * rules; }
};

// The links of a subtree, strongest on top. A link absorbs those below it that are no weaker than it is,
// since it would be cut before them.
std::priority_queue<Link> links_under(const Tree& tree, const NodeErrors& errors, NodeId node) {
    std::priority_queue<Link> links;
    if (tree.is_leaf(node)) return links;
    Link own{.errors = errors.as_leaf[node], .rules = static_cast<double>(tree.children(node).size() - 1)};
    for (const NodeId child : tree.children(node)) {
        own.errors -= errors.as_leaf[child];
        std::priority_queue<Link> more = links_under(tree, errors, child);
        if (more.size() > links.size()) links.swap(more);
        for (; !more.empty(); more.pop()) links.push(more.top());
    }
    for (; !links.empty() && !(links.top() < own); links.pop()) {
        own = {own.errors + links.top().errors, own.rules + links.top().rules};
    }
    links.push(own);
    return links;
}

}  // namespace

LeafMarks best_subtree(const Tree& tree, const AnswersAlike& alike, const NodeErrors& errors,
                       const PruneGoal& goal) {
    LeafMarks leaves = prune_bottom_up(tree, alike, errors, goal, too_deep(tree, goal.max_depth));
    if (!goal.max_rules || score_subtree(tree, leaves, errors).rules <= *goal.max_rules) return leaves;
    return prune_bottom_up(tree, alike, errors, goal, fit_to_budget(tree, errors, goal, leaves));
}

SubtreeScore score_subtree(const Tree& tree, const LeafMarks& leaves, const NodeErrors& errors) {
    SubtreeScore score;
    for_each_kept(tree, leaves, [&](NodeId node, bool is_leaf) {
        score.rules += is_leaf ? 1 : 0;
        score.errors += (is_leaf ? errors.as_leaf : errors.as_fallback)[node];
    });
    return score;
}

std::vector<double> weakest_link_alphas(const Tree& tree, const NodeErrors& errors) {
    std::vector<double> penalties;
    for (auto links = links_under(tree, errors, Tree::root); !links.empty(); links.pop()) {
        // Weights leave rounding errors, which must not count as distinct steps.
        const double penalty = is_fewer(0, links.top().errors) ? links.top().errors / links.top().rules : 0;
        if (penalties.empty() || is_fewer(penalty, penalties.back())) penalties.push_back(penalty);
    }
    std::ranges::reverse(penalties);
    return penalties;
}

std::vector<PruningStep> pruning_steps(const Tree& tree, const AnswersAlike& alike, const NodeErrors& errors,
                                       const PruneGoal& goal, const LeafMarks& leaves) {
    std::vector<PruningStep> steps;
    std::vector<SubtreeScore> kept(tree.size());
    walk(tree, {}, [&](const Visit& visit) {
        const NodeId node = visit.node;
        kept[node] = {1, errors.as_leaf[node]};
        PruningStep& step =
            steps.emplace_back(PruningStep{node, errors.as_leaf[node], {0, errors.as_fallback[node]}});
        if (tree.is_leaf(node)) return;

        bool all_alike = true;
        for (const NodeId child : tree.children(node)) {
            step.as_subtree = {step.as_subtree.rules + kept[child].rules,
                               step.as_subtree.errors + kept[child].errors};
            all_alike = all_alike && kept[child].rules == 1 && alike(child, node);
        }
        if (!leaves[node]) {
            step.verdict =
                goal.keeps_root && node == Tree::root ? PruningVerdict::required : PruningVerdict::kept;
            kept[node] = step.as_subtree;
        } else if (!is_fewer(penalised_errors(step.as_subtree, goal), penalised_errors(kept[node], goal))) {
            step.verdict = PruningVerdict::no_better;
        } else {
            step.verdict = all_alike ? PruningVerdict::all_alike : PruningVerdict::over_ceiling;
        }
    });
    return steps;
}

}  // namespace id3
