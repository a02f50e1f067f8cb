#include "learn/tree/recipe.hpp"

#include "evaluate/folds.hpp"

namespace id3 {
namespace {

constexpr std::size_t hold_out_one_in = 3;

}  // namespace

LeafMarks Prunable::leaves(const Loss& loss, const PruneGoal& goal) const {
    return errors.as_leaf.empty() ? LeafMarks(grown.tree.shape().size())
                                  : loss.prune(grown.tree, errors, goal);
}

Prunable grow_prunable(const TrainingContext& context, const Recipe& recipe, const Selection& rows,
                       const Feedback& feedback) {
    const bool reduces_error = recipe.pruning == Pruning::reduced_error;
    if (reduces_error && context.validation == nullptr && rows.size() >= hold_out_one_in) {
        // The last fold is never the larger, and never takes the first row of the first class.
        const Fold fold = Folds(rows, hold_out_one_in, context.seed)[hold_out_one_in - 1];
        GrownTree grown = grow_tree(context.features, fold.train, recipe.grow, context.aim, feedback);
        feedback.advance(fold.test.rows().size());
        NodeErrors errors = context.loss.held_out(grown.tree, fold.test);
        return {std::move(grown), std::move(errors)};
    }

    Prunable result{recipe.search ? searched_tree(context, rows, recipe.grow, *recipe.search)
                                  : grow_tree(context.features, rows, recipe.grow, context.aim, feedback),
                    {}};
    if (recipe.search) feedback.advance(rows.rows().size());
    const FittedTree& tree = result.grown.tree;
    if (reduces_error && context.validation != nullptr) {
        result.errors = context.loss.held_out(tree, Selection(*context.validation));
    } else if (recipe.pruning == Pruning::pessimistic) {
        result.errors = context.loss.pessimistic(tree);
    } else if (recipe.pruning != Pruning::none || recipe.goal.max_rules) {
        result.errors = context.loss.training(tree);
    }
    return result;
}

}  // namespace id3
