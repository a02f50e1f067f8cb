// From the sums of each answer to the metrics of each rule and each branch.
#pragma once

#include <id3/metrics.hpp>

#include "model/shape.hpp"

namespace id3 {

// `by_answer` holds sums with a member `add`, and `figures_of` turns an answer and its sums into a
// Metrics::ByRule.
template <typename Sums, typename FiguresOf>
void add_by_rule(Metrics& metrics, const Shape& shape, std::vector<Sums> by_answer,
                 const FiguresOf& figures_of) {
    // Children follow their parent, so one backward pass adds up every subtree.
    for (NodeId node = shape.size(); shape.is_tree() && node-- > 0;) {
        for (const NodeId child : shape.tree().children(node)) by_answer[node].add(by_answer[child]);
    }
    for (AnswerId answer = shape.is_tree() ? 0 : 1; answer < shape.size(); ++answer) {
        const RuleRange rules = shape.rules_under(answer);
        Metrics::ByRule figures = figures_of(answer, by_answer[answer]);
        figures.rule = rules.first;
        figures.last_rule = rules.last;
        (shape.is_leaf(answer) ? metrics.by_rule : metrics.by_branch).push_back(figures);
    }
}

}  // namespace id3
