#include "learn/prune/loss.hpp"

#include "model/shape/arrivals.hpp"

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
    for_each_arrival(tree.shape(), cells, rows.rows(), [&](NodeId node, Rows reaching, Rows ending) {
        const auto errors_on = [&](Rows some) {
            double sum = 0;
            for (const RowId row : some)
                sum += as_rows(rows.amount_of(row).weight) * of_row(tree, node, cells, row);
            return sum;
        };
        errors.as_leaf[node] = errors_on(reaching);
        errors.as_fallback[node] =
            ending.size() == reaching.size() ? errors.as_leaf[node] : errors_on(ending);
    });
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
