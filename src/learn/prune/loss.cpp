#include "learn/prune/loss.hpp"

namespace id3 {
namespace {

Loss::Judge judge_by(const Tree& tree, NodeErrors errors) {
    return [&tree, errors = std::move(errors)](const LeafMarks& leaves) {
        return score_subtree(tree, leaves, errors);
    };
}

}  // namespace

NodeErrors Loss::held_out(const FittedTree& tree, const Selection& rows) const {
    const Cells& cells = rows.cells();
    NodeErrors errors = no_errors(tree.shape().size());
    for (const RowId row : rows.rows()) {
        const double weight = as_rows(rows.amount_of(row).weight);
        double error = 0;
        const NodeId last = tree.shape().route(cells, row, [&](NodeId node) {
            error = weight * of_row(tree, node, cells, row);
            errors.as_leaf[node] += error;
        });
        errors.as_fallback[last] += error;
    }
    return errors;
}

LeafMarks Loss::prune(const FittedTree& tree, const NodeErrors& errors, const PruneGoal& goal) const {
    return best_subtree(tree.shape(), tree.alike(), errors, goal);
}

Loss::Judge Loss::judge(const FittedTree& tree) const {
    return judge_by(tree.shape(), training(tree));
}

Loss::Judge Loss::judge(const FittedTree& tree, const Selection& rows) const {
    return judge_by(tree.shape(), held_out(tree, rows));
}

}  // namespace id3
