#include "learn/prune/squared_error.hpp"

namespace id3 {

SquaredError::SquaredError(const Selection& rows) : Loss(rows), sd_(spread_of_target(rows, rows.rows()).sd) {
    if (sd_ == 0) sd_ = 1;
}

NodeErrors SquaredError::training(const FittedTree& tree) const {
    const NumberAnswers& answers = tree.numbers().answers;
    NodeErrors errors = no_errors(answers.size());
    for (NodeId node = 0; node < answers.size(); ++node)
        errors.as_leaf[node] = as_rows(answers[node].amount.weight) * squared(answers[node].rmse);
    return errors;
}

// Each number that was fitted flatters the training error by the variance of the noise, and adds as much to
// the error on new rows (Mallows). A few rows say little of that variance, so their parent's joins them.
NodeErrors SquaredError::pessimistic(const FittedTree& tree) const {
    const auto& [shape, answers] = tree.numbers();
    constexpr double rows_from_parent = 5;
    constexpr double numbers_in_a_leaf = 2;  // its intercept, and the split that made it
    NodeErrors errors = training(tree);
    std::vector<double> parent_noise(shape.size(), squared(answers[Tree::root].sd));
    for (NodeId node = 0; node < shape.size(); ++node) {
        const NumberAnswer& answer = answers[node];
        const auto rows = static_cast<double>(answer.amount.rows);
        const auto terms = static_cast<double>(answer.formula.summands.size());
        const double noise = (rows * squared(answer.rmse) + rows_from_parent * parent_noise[node]) /
                             (std::max(rows - terms - 1, 0.0) + rows_from_parent);
        errors.as_leaf[node] +=
            as_rows(answer.amount.weight / rows) * 2 * (numbers_in_a_leaf + terms) * noise;
        for (const NodeId child : shape.children(node)) parent_noise[child] = noise;
    }
    return errors;
}

// The noise may be any share of the variance, so they span many powers of ten.
std::vector<double> SquaredError::strengths(std::size_t rows) const {
    std::vector<double> charges{0, 1e-3};
    while (charges.back() < static_cast<double>(rows) / 10) charges.push_back(1.5 * charges.back());
    return charges;
}

double SquaredError::of_row(const FittedTree& tree, AnswerId given, const Cells& cells, RowId row) const {
    const double estimate = tree.numbers().answers[given].formula.estimate(cells, row);
    return 4 * squared(cells.target.numbers[row] / 2 - estimate / 2);  // halves cannot overflow
}

}  // namespace id3
