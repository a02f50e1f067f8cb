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

}  // namespace

Training train_tree(const TrainingContext& context, const TrainOptions& options, Rows rows, Steps steps,
                    const Feedback& feedback) {
    const std::vector<PruningPath> paths = pruning_paths_for(context, options, rows);
    const bool tunes = rows.size() > 1 && (paths.size() > 1 || paths.front().errors_per_rule.size() > 1);
    const TuningPlan plan = tunes ? tuning_plan(rows.size()) : TuningPlan{};
    Choice choice;
    if (tunes) {
        feedback.begin_stage("tuning", paths.size() * plan.rounds * (plan.folds - 1) * rows.size());
        choice = choose_by_cross_validation(context, paths, rows, feedback);
    }
    const PruningPath& path = paths[choice.path];
    Training training{.recipe = path.recipe, .tuning_folds = plan.folds};
    training.recipe.goal.errors_per_rule = path.errors_per_rule[choice.strength];
    training.recipe.grow.records_steps = steps == Steps::record;

    feedback.begin_stage("growing", rows.size());
    Prunable prunable = grow_prunable(context, training.recipe, rows, feedback);
    ClassTree& grown = prunable.grown.tree;
    training.grown_rules = grown.shape.rule_count();
    training.reached_depth_limit = reached_depth_limit(grown.shape, options);
    if (tunes) training.sizes = size_trials(prunable, path, choice);
    if (steps == Steps::record) training.worked = prunable.grown;
    training.tree = prunable.errors.as_leaf.empty() ? std::move(grown)
                                                    : cut_back(grown, prunable.leaves(training.recipe.goal));
    training.kept_rules = training.tree.shape.rule_count();
    return training;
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
