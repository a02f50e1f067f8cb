#include "learn/tree/recipe.hpp"

#include "evaluate/folds.hpp"

namespace id3 {
namespace {

constexpr std::size_t hold_out_one_in = 3;

}  // namespace

LeafMarks Prunable::leaves(const PruneGoal& goal) const {
    const auto& [shape, answers] = grown.tree;
    return errors.as_leaf.empty() ? LeafMarks(shape.size())
                                  : best_subtree(shape, answers.alike(), errors, goal);
}

Prunable grow_prunable(const TrainingContext& context, const Recipe& recipe, Rows rows,
                       const Feedback& feedback) {
    const Cells& cells = context.features.data().cells;
    const bool reduces_error = recipe.pruning == Pruning::reduced_error;
    if (reduces_error && context.validation == nullptr && rows.size() >= hold_out_one_in) {
        // The last fold is never the larger, and never takes the first row of the first class.
        const Fold fold = Folds(cells.target, rows, hold_out_one_in, context.seed)[hold_out_one_in - 1];
        GrownTree grown = grow_tree(context.features, fold.train, recipe.grow, feedback);
        feedback.advance(fold.test.size());
        NodeErrors errors = held_out_errors(grown.tree, cells, fold.test);
        return {std::move(grown), std::move(errors)};
    }

    Prunable result{grow_tree(context.features, rows, recipe.grow, feedback), {}};
    const ClassTree& tree = result.grown.tree;
    if (reduces_error && context.validation != nullptr) {
        result.errors = held_out_errors(tree, *context.validation, all_rows(context.validation->rows));
    } else if (recipe.pruning == Pruning::pessimistic) {
        result.errors = pessimistic_errors(tree);
    } else if (recipe.pruning != Pruning::none || recipe.goal.max_rules) {
        result.errors = training_errors(tree);
    }
    return result;
}

}  // namespace id3
