#include "learn/tree/train.hpp"

#include "learn/tree/pruning_paths.hpp"
#include "learn/tree/shortcuts.hpp"

namespace id3 {
namespace {

SizeTable size_table(const Prunable& prunable, const PruningPath& path, const Choice& choice,
                     const Loss& loss, std::size_t rows, TuningPlan plan) {
    const FittedTree& tree = prunable.grown.tree;
    const Loss::Judge judge = loss.judge(tree);
    SizeTable table{plan.folds_tried(), loss.figure()};
    for (std::size_t strength = 0; strength < path.errors_per_rule.size(); ++strength) {
        const LeafMarks leaves =
            prunable.leaves(loss, {path.errors_per_rule[strength], path.recipe.goal.max_rules});
        const SubtreeScore score = judge(leaves);
        table.add({score.rules, loss.as_figure(score.errors, tree.rows()),
                   loss.as_figure(choice.curves[choice.path][strength].errors, rows),
                   strength == choice.strengths[choice.path]});
    }
    return table;
}

bool reached_depth_limit(const Tree& grown, const TrainOptions& options) {
    return grown.depth() == limits::tree_depth && options.max_depth.value_or(SIZE_MAX) > limits::tree_depth;
}

bool meets_ceilings(const Tree& tree, const TrainOptions& options) {
    return tree.rule_count() <= options.max_rules.value_or(SIZE_MAX) &&
           tree.depth() <= options.max_depth.value_or(SIZE_MAX);
}

class Trainer {
public:
    Trainer(const TrainingContext& context, const Selection& rows, Steps steps, const TrainOptions& options,
            const Feedback& feedback)
        : context_(context),
          rows_(rows),
          steps_(steps),
          takes_shortcuts_(takes_shortcuts(options, context.aim, rows)),
          tuner_(context, rows, options.max_rules,
                 takes_shortcuts_ ? short_plan(rows, context.loss) : tuning_plan(rows.size(), context.loss),
                 feedback),
          feedback_(feedback) {}

    // A ceiling cuts the trees of the folds too, which makes weak pruning look as good as strong, and can so
    // lead to a larger tree. It therefore comes into the choice only if the tree chosen without it is over
    // it.
    Training train(const TrainOptions& options) {
        for (const auto ceiling : {&TrainOptions::max_rules, &TrainOptions::max_depth}) {
            if (!options.automatic || !(options.*ceiling)) continue;
            TrainOptions lifted = options;
            (lifted.*ceiling).reset();
            if (Training training = train(lifted); meets_ceilings(training.tree.shape(), options))
                return training;
        }
        const std::vector<PruningPath> paths = pruning_paths_for(context_, options, rows_);
        if (!options.automatic && options.max_rules && has_choice(paths)) {
            // Growth keeps its limit on branches: there is no other way to grow, should a wide split be
            // noise.
            std::vector<PruningPath> lifted = paths;
            lifted.front().recipe.goal.max_rules.reset();
            if (Training training = follow_best(lifted, options);
                meets_ceilings(training.tree.shape(), options))
                return training;
        }
        return or_searched(follow_best(paths, options), options);
    }

private:
    [[nodiscard]] bool has_choice(std::span<const PruningPath> paths) const {
        return rows_.size() > 1 && (paths.size() > 1 || paths.front().errors_per_rule.size() > 1);
    }

    Training follow_best(std::vector<PruningPath> paths, const TrainOptions& options) {
        const bool tunes = has_choice(paths);
        if (tunes && takes_shortcuts_)
            paths = shortlist(context_, rows_, std::move(paths), tuner_, feedback_);
        const Choice choice = tunes ? tuner_.choose(paths) : Choice{};
        const PruningPath& path = paths[choice.path];
        Recipe recipe = trimmed_to_size(path.recipe, choice, tuner_.plan());
        recipe.goal.errors_per_rule = path.errors_per_rule[choice.strengths[choice.path]];
        return follow(recipe, options, [&](const Prunable& prunable) {
            return choice.curves.empty()
                       ? SizeTable{}
                       : size_table(prunable, path, choice, context_.loss, rows_.size(), tuner_.plan());
        });
    }

    Training or_searched(Training greedy, const TrainOptions& options) {
        greedy.search_trial =
            try_search(context_, options, rows_,
                       {greedy.recipe, greedy.kept_rules, greedy.sizes, tuner_.plan()}, feedback_);
        if (!greedy.search_trial || !greedy.search_trial->has_won) return greedy;
        Recipe recipe = greedy.search_trial->recipe;
        recipe.search.value().is_thorough = true;
        Training searched = follow(recipe, options, [&](const Prunable& prunable) {
            const SubtreeScore score =
                context_.loss.judge(prunable.grown.tree)(prunable.leaves(context_.loss, recipe.goal));
            for (SizeTrial& size : greedy.sizes.sizes) size.chosen = false;
            greedy.sizes.add({score.rules, context_.loss.as_figure(score.errors, rows_.size()),
                              greedy.search_trial->searched, true});
            return greedy.sizes;
        });
        searched.search_trial = greedy.search_trial;
        return searched;
    }

    // `sizes_of` sees the tree before it is pruned.
    Training follow(const Recipe& recipe, const TrainOptions& options,
                    const std::function<SizeTable(const Prunable&)>& sizes_of) {
        Training training{.recipe = recipe};
        training.recipe.grow.records_steps = steps_ == Steps::record;

        feedback_.begin_stage(recipe.search ? "searching" : "growing", rows_.rows().size());
        Prunable prunable = grow_prunable(context_, training.recipe, rows_, feedback_);
        FittedTree& grown = prunable.grown.tree;
        training.grown_rules = grown.shape().rule_count();
        training.reached_depth_limit = reached_depth_limit(grown.shape(), options);
        training.sizes = sizes_of(prunable);
        if (steps_ == Steps::record) training.worked = prunable.grown;
        const LeafMarks leaves = prunable.leaves(context_.loss, recipe.goal);
        const bool is_pruned = !prunable.errors.as_leaf.empty();
        if (is_pruned && steps_ == Steps::record)
            training.pruning_steps =
                pruning_steps(grown.shape(), grown.alike(), prunable.errors, recipe.goal, leaves);
        training.tree = is_pruned ? grown.cut_back(leaves) : std::move(grown);
        training.kept_rules = training.tree.shape().rule_count();
        return training;
    }

    const TrainingContext& context_;
    const Selection& rows_;
    Steps steps_;
    bool takes_shortcuts_;
    Tuner tuner_;
    const Feedback& feedback_;
};

}  // namespace

Training train_tree(const TrainingContext& context, const TrainOptions& options, const Selection& rows,
                    Steps steps, const Feedback& feedback) {
    return Trainer(context, rows, steps, options, feedback).train(options);
}

}  // namespace id3
