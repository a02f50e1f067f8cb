#include "learn/prune/prune.hpp"

#include <queue>

#include "learn/prune/rule_budget.hpp"

namespace id3 {
namespace {

// Marks further leaves, from the bottom up.
LeafMarks cut_what_does_not_pay(const Tree& tree, const AnswersAlike& alike, const NodeErrors& errors,
                                double errors_per_rule, LeafMarks leaves) {
    std::vector<double> least(tree.size());
    for (NodeId node = tree.size(); node-- > 0;) {
        least[node] = errors.as_leaf[node] + errors_per_rule;
        double as_split = errors.as_fallback[node];
        bool leaves_agree = true;
        for (const NodeId child : tree.children(node)) {
            as_split += least[child];
            leaves_agree = leaves_agree && leaves[child] && alike(child, node);
        }
        if (leaves_agree || !is_fewer(as_split, least[node])) leaves[node] = true;
        if (!leaves[node]) least[node] = as_split;
    }
    return leaves;
}

// Cutting a link adds errors and removes rules.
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
    LeafMarks leaves =
        cut_what_does_not_pay(tree, alike, errors, goal.errors_per_rule, LeafMarks(tree.size()));
    if (!goal.max_rules || score_subtree(tree, leaves, errors).rules <= *goal.max_rules) return leaves;
    return cut_what_does_not_pay(tree, alike, errors, goal.errors_per_rule,
                                 fit_to_budget(tree, errors, goal, leaves));
}

SubtreeScore score_subtree(const Tree& tree, const LeafMarks& leaves, const NodeErrors& errors) {
    SubtreeScore score;
    for_each_kept(tree, leaves, [&](NodeId node, bool is_leaf) {
        score.rules += is_leaf ? 1 : 0;
        score.errors += (is_leaf ? errors.as_leaf : errors.as_fallback)[node];
    });
    return score;
}

std::vector<double> weakest_link_charges(const Tree& tree, const NodeErrors& errors) {
    std::vector<double> charges;
    for (auto links = links_under(tree, errors, Tree::root); !links.empty(); links.pop()) {
        // Weights leave rounding errors, which must not pass for steps.
        const double charge = is_fewer(0, links.top().errors) ? links.top().errors / links.top().rules : 0;
        if (charges.empty() || is_fewer(charge, charges.back())) charges.push_back(charge);
    }
    std::ranges::reverse(charges);
    return charges;
}

}  // namespace id3
