#include "learn/prune/class_loss.hpp"

#include "learn/prune/size_choice.hpp"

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

double ClassLoss::errors_on(const Selection& rows, std::span<const AnswerId> given,
                            const ClassAnswers& answers) const {
    double errors = 0;
    for (std::size_t i = 0; const RowId row : rows.rows())
        errors += as_rows(rows.amount_of(row).weight) *
                  of_class(answers, given[i++], rows.cells().target.codes[row]);
    return errors;
}

std::vector<double> ClassLoss::strengths(std::size_t rows) const {
    if (rows < least_rows_to_tune_size) return {0};
    std::vector<double> charges{-0.5, -0.25, 0, 0.25, 0.5, 0.75, 1};
    while (charges.back() < static_cast<double>(rows) / 20) charges.push_back(1.5 * charges.back());
    return charges;
}

}  // namespace id3
