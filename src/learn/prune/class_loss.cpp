#include "learn/prune/class_loss.hpp"

namespace id3 {

NodeErrors ClassLoss::training(const FittedTree& tree) const {
    const ClassAnswers& answers = tree.classes().answers;
    NodeErrors errors = no_errors(answers.size());
    for (NodeId node = 0; node < answers.size(); ++node) {
        for (const ClassCount& count : answers.counts(node))
            errors.as_leaf[node] += as_rows(count.weight) * of_class(answers, node, count.label);
    }
    return errors;
}

NodeErrors ClassLoss::pessimistic(const FittedTree& tree) const {
    const ClassAnswers& answers = tree.classes().answers;
    NodeErrors errors = training(tree);
    for (NodeId node = 0; node < answers.size(); ++node)
        errors.as_leaf[node] += as_rows(answers.weight(node) / answers.rows(node)) * margin(answers, node);
    return errors;
}

std::vector<double> ClassLoss::strengths(std::size_t rows) const {
    // Below this, folds say too little to overrule pessimistic pruning.
    constexpr std::size_t least_rows_to_tune_size = 30;
    if (rows < least_rows_to_tune_size) return {0};
    std::vector<double> charges{-0.5, -0.25, 0, 0.25, 0.5, 0.75, 1};
    while (charges.back() < static_cast<double>(rows) / 20) charges.push_back(1.5 * charges.back());
    return charges;
}

}  // namespace id3
