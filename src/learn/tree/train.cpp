#include "learn/tree/train.hpp"

#include <tbb/parallel_for.h>

#include <map>

#include "evaluate/folds.hpp"
#include "learn/tree/pruning_paths.hpp"

namespace id3 {
namespace {

std::vector<SizeTrial> size_trials(const Prunable& prunable, const PruningPath& path, const Choice& choice) {
    const ClassTree& tree = prunable.grown.tree;
    const NodeErrors errors = training_errors(tree);
    std::map<std::size_t, SizeTrial> by_size;
    for (std::size_t strength = 0; strength < path.errors_per_rule.size(); ++strength) {
        const LeafMarks leaves =
            prunable.leaves({path.errors_per_rule[strength], path.recipe.goal.max_rules});
        const SubtreeScore score = score_subtree(tree.shape, leaves, errors);
        const SizeTrial trial{score.rules, 1 - score.errors / tree.answers.rows(overall_answer),
                              choice.accuracies[strength], strength == choice.strength};
        if (trial.chosen || !by_size.contains(trial.rules)) by_size[trial.rules] = trial;
    }
    std::vector<SizeTrial> trials;
    trials.reserve(by_size.size());
    for (const auto& [rules, trial] : by_size) trials.push_back(trial);
    return trials;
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
    Trainer(const TrainingContext& context, Rows rows, Steps steps, Tuner& tuner, const Feedback& feedback)
        : context_(context), rows_(rows), steps_(steps), tuner_(tuner), feedback_(feedback) {}

    // A ceiling cuts the trees of the folds too, which makes weak pruning look as good as strong, and can so
    // lead to a larger tree. It therefore comes into the choice only if the tree chosen without it is over
    // it.
    Training train(const TrainOptions& options) {
        for (const auto ceiling : {&TrainOptions::max_rules, &TrainOptions::max_depth}) {
            if (!options.automatic || !(options.*ceiling)) continue;
            TrainOptions lifted = options;
            (lifted.*ceiling).reset();
            if (Training training = train(lifted); meets_ceilings(training.tree.shape, options))
                return training;
        }
        const std::vector<PruningPath> paths = pruning_paths_for(context_, options, rows_);
        if (!options.automatic && options.max_rules && has_choice(paths)) {
            // Growth keeps its limit on branches: there is no other way to grow, should a wide split be
            // noise.
            std::vector<PruningPath> lifted = paths;
            lifted.front().recipe.goal.max_rules.reset();
            if (Training training = follow_best(lifted, options);
                meets_ceilings(training.tree.shape, options))
                return training;
        }
        return follow_best(paths, options);
    }

private:
    [[nodiscard]] bool has_choice(std::span<const PruningPath> paths) const {
        return rows_.size() > 1 && (paths.size() > 1 || paths.front().errors_per_rule.size() > 1);
    }

    Training follow_best(std::span<const PruningPath> paths, const TrainOptions& options) {
        const bool tunes = has_choice(paths);
        const Choice choice = tunes ? tuner_.choose(paths) : Choice{};
        const PruningPath& path = paths[choice.path];
        Training training{.recipe = path.recipe, .tuning_folds = tunes ? tuning_plan(rows_.size()).folds : 0};
        training.recipe.goal.errors_per_rule = path.errors_per_rule[choice.strength];
        training.recipe.grow.records_steps = steps_ == Steps::record;

        feedback_.begin_stage("growing", rows_.size());
        Prunable prunable = grow_prunable(context_, training.recipe, rows_, feedback_);
        ClassTree& grown = prunable.grown.tree;
        training.grown_rules = grown.shape.rule_count();
        training.reached_depth_limit = reached_depth_limit(grown.shape, options);
        if (tunes) training.sizes = size_trials(prunable, path, choice);
        if (steps_ == Steps::record) training.worked = prunable.grown;
        training.tree = prunable.errors.as_leaf.empty()
                            ? std::move(grown)
                            : cut_back(grown, prunable.leaves(training.recipe.goal));
        training.kept_rules = training.tree.shape.rule_count();
        return training;
    }

    const TrainingContext& context_;
    Rows rows_;
    Steps steps_;
    Tuner& tuner_;
    const Feedback& feedback_;
};

}  // namespace

Training train_tree(const TrainingContext& context, const TrainOptions& options, Rows rows, Steps steps,
                    const Feedback& feedback) {
    Tuner tuner(context, rows, options.max_rules, feedback);
    return Trainer(context, rows, steps, tuner, feedback).train(options);
}

ClassMetrics cross_validate(const TrainingContext& context, const TrainOptions& options, std::size_t folds,
                            const Feedback& feedback) {
    const Dataset& data = context.features.data();
    require_folds(folds, data.cells.rows, feedback);
    const Buffer<RowId> rows = all_rows(data.cells.rows);
    const Folds parts(data.cells.target, rows, folds, options.seed);
    std::vector<Outcomes> by_fold(parts.size());
    feedback.begin_stage("cross-validating", parts.size());
    tbb::parallel_for(std::size_t{0}, parts.size(), [&](std::size_t index) {
        const Fold fold = parts[index];
        const ClassTree tree = train_tree(context, options, fold.train).tree;
        for (const RowId row : fold.test) {
            const NodeId node = tree.shape.route(data.cells, row);
            by_fold[index].record(tree.answers, node, !tree.shape.is_leaf(node),
                                  data.cells.target.codes[row]);
        }
        feedback.advance(1);
    });
    Outcomes all;
    for (const Outcomes& outcomes : by_fold) all.add(outcomes, std::identity{});
    return {data.schema.target.values, std::move(all)};
}

}  // namespace id3
