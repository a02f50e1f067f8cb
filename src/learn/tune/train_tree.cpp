#include "learn/tune/train_tree.hpp"

#include <map>

#include "learn/prune/loss.hpp"
#include "learn/prune/monotone.hpp"
#include "learn/tune/grid.hpp"
#include "learn/tune/large_tables.hpp"

namespace id3 {
namespace {

// Prunes the tree as the hyperparameters say, and records what was done.
Training training_of(Prunable prunable, const Hyperparameters& parameters, const TrainingContext& context,
                     const TrainOptions& options) {
    FittedTree& grown = prunable.grown.tree;
    Training training{.parameters = parameters,
                      .grown_rules = grown.shape.rule_count(),
                      .grown_on = std::move(prunable.grown_on)};
    training.reached_depth_limit = grown.shape.depth() == limits::tree_depth &&
                                   options.max_depth.value_or(SIZE_MAX) > limits::tree_depth;
    if (parameters.grow.records_steps) training.worked = prunable.grown;
    if (!parameters.prunes()) {
        training.tree = std::move(grown);
    } else {
        const LeafMarks leaves = prunable.leaves(context.loss, parameters);
        if (parameters.grow.records_steps)
            training.pruning_steps =
                pruning_steps(grown.shape, grown.answers.alike(), prunable.errors, parameters.goal, leaves);
        training.tree = grown.cut_back(leaves);
    }
    training.tree = monotone_subtree(std::move(training.tree), context.features.constraints());
    training.kept_rules = training.tree.shape.rule_count();
    return training;
}

// It refers to the arguments of its constructor.
class TreeTrainer {
public:
    TreeTrainer(const TrainingContext& context, const TrainOptions& options, const Selection& rows,
                Steps steps, const Feedback& feedback)
        : context_(context), options_(options), rows_(rows), steps_(steps), feedback_(feedback) {}

    // For options that leave nothing to choose.
    [[nodiscard]] Training train_as_given(const Hyperparameters& given) const {
        Fitted fitted = fit(given);
        return training_of(std::move(fitted.tree), fitted.parameters, context_, options_);
    }

    Training train_best(Tuner tuner) {
        Choice greedy = best_within_ceilings(tuner);
        Choice choice = greedy;
        std::optional<SearchComparison> comparison;
        if (const std::optional<PruningPath> path = promising_search(tuner, greedy)) {
            const Choice searched{tuner.paths()};
            tuner.add(std::array{*path});
            choice = best_within_ceilings(tuner);
            if (choice != searched) greedy = choice;
            comparison = {validated(tuner, searched), validated(tuner, greedy)};
        }

        // The strongest pruning leaves one rule. A method of pruning that the user names is left as it is.
        const bool is_tested = !options_.pruning && rows_.size() >= min_rows_to_tune_size;
        if (is_tested && !tuner.beats_chance(choice))
            choice = {greedy.path, tuner.path(greedy.path).errors_per_rule.size() - 1};

        SizeTable sizes{tuner.folds(), context_.loss.figure()};
        add_sizes(sizes, tuner, greedy.path, choice);
        if (choice.path != greedy.path) add_sizes(sizes, tuner, choice.path, choice);
        const Hyperparameters parameters = parameters_of(tuner, choice);
        Training training =
            training_of(std::move(fitted_.at(choice.path).tree), parameters, context_, options_);
        training.sizes = std::move(sizes);
        training.search_comparison = comparison;
        const Answers& answers = training.tree.answers;
        const bool has_terms = answers.has_formulas() && !answers.formula(Tree::root).summands.empty();
        training.found_no_pattern = is_tested && training.kept_rules == 1 && !has_terms &&
                                    options_.max_rules != 1 && options_.max_depth != 0;
        return training;
    }

private:
    // A tree of all the rows, before it is pruned.
    struct Fitted {
        Hyperparameters parameters;
        Prunable tree;
    };

    [[nodiscard]] Fitted fit(Hyperparameters parameters) const {
        parameters.grow.records_steps = steps_ == Steps::record;
        feedback_.begin_stage(parameters.search ? "searching" : "growing", rows_.rows().size());
        return {parameters, grow_prunable(context_, parameters, rows_, feedback_)};
    }

    // Searches all the rows once, and returns that path if the tree is worth searching each fold for. Greedy
    // growth minimises squared error and log loss itself, so there the search must fit the training rows
    // clearly better. Among mistakes, it is dropped only if even its training score would lose.
    std::optional<PruningPath> promising_search(const Tuner& tuner, Choice greedy) {
        if (!allows_search(options_, rows_)) return std::nullopt;
        const Loss& loss = context_.loss;
        const GreedySize size{shape_of(tuner, greedy).rule_count(), tuner.has_applied_ceilings()};
        PruningPath path = search_path_for(context_, options_, rows_, size);
        Fitted searched = fit(path.parameters);
        SubtreeScore score =
            loss.scorer(searched.tree.grown.tree)(searched.tree.leaves(loss, searched.parameters));
        const double penalty = loss.doubling_penalty(tuner.score(greedy).errors, rows_.size());
        SubtreeScore to_beat = loss.scorer(fitted_.at(greedy.path).tree.grown.tree)(leaves_of(tuner, greedy));
        if (loss.counts_mistakes()) {
            to_beat.errors = tuner.score(greedy).errors + path.parameters.search.value().head_start * penalty;
        } else {
            score.errors += penalty;
        }
        if (!is_better_size(score, to_beat, penalty)) return std::nullopt;
        fitted_.emplace(tuner.paths(), std::move(searched));
        return path;
    }

    // Ceilings make weak pruning look as good as strong, and so can lead to a larger tree. Hence they enter
    // the choice only if the best tree is over them.
    Choice best_within_ceilings(Tuner& tuner) {
        const Choice choice = tuner.best();
        if (!fitted_.contains(choice.path)) {
            Hyperparameters parameters = tuner.path(choice.path).parameters;
            trim_growth(parameters.grow, tuner.mean_rules(choice));
            fitted_.emplace(choice.path, fit(parameters));
        }
        const PruneGoal& goal = tuner.path(choice.path).parameters.goal;
        if (tuner.has_applied_ceilings() || (!goal.max_rules && !goal.max_depth)) return choice;
        const Tree shape = shape_of(tuner, choice);
        if (shape.rule_count() <= goal.max_rules.value_or(SIZE_MAX) &&
            shape.depth() <= goal.max_depth.value_or(SIZE_MAX))
            return choice;
        tuner.apply_ceilings();
        return best_within_ceilings(tuner);
    }

    // These take a choice whose path has been fitted.
    [[nodiscard]] Hyperparameters parameters_of(const Tuner& tuner, Choice choice) const {
        Hyperparameters parameters = fitted_.at(choice.path).parameters;
        parameters.goal.errors_per_rule = tuner.path(choice.path).errors_per_rule[choice.strength];
        return tuner.has_applied_ceilings() ? parameters : parameters.without_ceilings();
    }
    [[nodiscard]] LeafMarks leaves_of(const Tuner& tuner, Choice choice) const {
        return fitted_.at(choice.path).tree.leaves(context_.loss, parameters_of(tuner, choice));
    }
    [[nodiscard]] Tree shape_of(const Tuner& tuner, Choice choice) const {
        return cut_back(fitted_.at(choice.path).tree.grown.tree.shape, leaves_of(tuner, choice)).shape;
    }

    [[nodiscard]] double validated(const Tuner& tuner, Choice choice) const {
        return context_.loss.as_figure(tuner.score(choice).errors, rows_.size());
    }

    void add_sizes(SizeTable& table, const Tuner& tuner, std::size_t path, Choice chosen) const {
        const FittedTree& tree = fitted_.at(path).tree.grown.tree;
        const Loss::SubtreeScorer scorer = context_.loss.scorer(tree);
        for (Choice each{path}; each.strength < tuner.path(path).errors_per_rule.size(); ++each.strength) {
            const SubtreeScore score = scorer(leaves_of(tuner, each));
            table.add({score.rules,
                       {},
                       context_.loss.as_figure(score.errors, tree.answers.rows(overall_answer)),
                       validated(tuner, each),
                       each == chosen});
        }
    }

    const TrainingContext& context_;
    const TrainOptions& options_;
    const Selection& rows_;
    Steps steps_;
    const Feedback& feedback_;
    std::map<std::size_t, Fitted> fitted_;  // by path
};

}  // namespace

Training train_tree(const TrainingContext& context, const TrainOptions& options, const Selection& rows,
                    Steps steps, const Feedback& feedback) {
    if (is_growth_alone(options, context.objective)) {
        GrowOptions grow = grow_options_for(options);
        grow.records_steps = steps == Steps::record;
        feedback.begin_stage("growing", rows.rows().size());
        return training_of({grow_tree(context.features, rows, grow, context.objective, feedback)}, {grow},
                           context, options);
    }

    TreeTrainer trainer(context, options, rows, steps, feedback);
    const std::vector<PruningPath> paths = pruning_paths_for(context, options, rows);
    if (rows.size() < 2 || (paths.size() == 1 && paths.front().errors_per_rule.size() == 1))
        return trainer.train_as_given(paths.front().at(0));
    if (takes_shortcuts(options, context.objective, rows))
        return trainer.train_best(large_table_tuner(context, rows, paths, feedback));
    Tuner tuner(context, rows, {folds_for(rows.size(), context.loss)}, feedback);
    tuner.add(paths);
    return trainer.train_best(std::move(tuner));
}

}  // namespace id3
