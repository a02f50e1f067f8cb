#include "learn/tree/node_errors.hpp"

#include <cmath>

namespace id3 {
namespace {

NodeErrors no_errors(const ClassTree& tree) {
    return {std::vector<double>(tree.shape.size()), std::vector<double>(tree.shape.size())};
}

}  // namespace

NodeErrors training_errors(const ClassTree& tree) {
    NodeErrors errors = no_errors(tree);
    for (NodeId node = 0; node < tree.shape.size(); ++node)
        errors.as_leaf[node] = tree.answers.rows(node) - tree.answers.correct(node);
    return errors;
}

double pessimistic_errors(RowCount errors, RowCount rows) {
    constexpr double confidence = 0.25;
    constexpr double z = 0.6744897501960817;  // a standard normal exceeds it with that chance
    const double n = rows;
    if (errors == 0) return n * (1 - std::pow(confidence, 1 / n));
    // Wilson's bound, with half an error added for continuity.
    const double wrong = errors + 0.5;
    return n * (wrong + z * z / 2 + z * std::sqrt(wrong * (1 - wrong / n) + z * z / 4)) / (n + z * z);
}

NodeErrors pessimistic_errors(const ClassTree& tree) {
    NodeErrors errors = no_errors(tree);
    for (NodeId node = 0; node < tree.shape.size(); ++node) {
        errors.as_leaf[node] =
            pessimistic_errors(tree.answers.rows(node) - tree.answers.correct(node), tree.answers.rows(node));
    }
    return errors;
}

NodeErrors held_out_errors(const ClassTree& tree, const Cells& cells, Rows rows) {
    NodeErrors errors = no_errors(tree);
    for (const RowId row : rows) {
        const ClassId actual = cells.target.codes[row];
        for (std::optional<NodeId> next = Tree::root; next;) {
            const NodeId node = *next;
            const double error = tree.answers.label(node) == actual ? 0 : 1;
            next = tree.shape.step(node, cells, row);
            errors.as_leaf[node] += error;
            if (!next) errors.as_fallback[node] += error;
        }
    }
    return errors;
}

}  // namespace id3
