#include "learn/tune/train_tree.hpp"

#include "learn/prune/loss.hpp"
#include "learn/search/subsample.hpp"
#include "learn/tune/grid.hpp"
#include "learn/tune/successive_halving.hpp"

namespace id3 {
namespace {

constexpr std::size_t max_rules_to_search = 32;  // beyond, a search is slow and gains next to nothing
constexpr std::size_t rules_for_xor = 4;         // greedy growth may find none of XOR's rules

constexpr std::size_t rules_to_read = 16;  // the size searched for in place of a much larger tree

// An option that says how splits are scored or cut back leaves a search nothing to decide.
bool allows_search(const TrainOptions& options) {
    return options.automatic && !options.criterion && !options.pruning &&
           options.splits != Splits::multiway && options.leaves != Leaves::linear && options.max_depth != 0;
}

// The size is settled already, and to tune it again would only add noise.
Hyperparameters search_parameters(const TrainingContext& context, const TrainOptions& options,
                                  const Selection& rows, SearchOptions search) {
    const Leaves leaves = options.leaves.value_or(Leaves::label);
    return {{.splits = Splits::binary,
             .max_depth = std::min(options.max_depth.value_or(search.max_rules), search.max_rules),
             .min_rows = options.min_rows.value_or(default_min_rows(leaves, context.objective, rows)),
             .penalises_groups = true,
             .weighs_by_costs = false,
             .leaves = leaves},
            Pruning::pessimistic,
            {.max_rules = options.max_rules},
            search};
}

// max_rules is given here only if the best tree is over it, so a search may use all of it. Augmented rows
// improve a tree's thresholds but not its categories, so they are tried only on mostly numeric tables.
std::vector<SearchOptions> searches_worth_trying(const Schema& schema, std::optional<std::size_t> limit,
                                                 std::size_t rows, std::size_t greedy_rules) {
    std::vector<SearchOptions> searches{{limit.value_or(std::max(greedy_rules, rules_for_xor))}};
    const auto numeric = std::ranges::count_if(schema.columns, &ColumnInfo::is_numeric);
    const std::size_t augmentation = augmentation_for(rows, schema.columns.size());
    if (augmentation > 1 && 2 * numeric > std::ssize(schema.columns))
        searches.push_back({limit.value_or(greedy_rules), augmentation});
    std::erase_if(searches, [](SearchOptions search) {
        return search.max_rules < 2 || search.max_rules > max_rules_to_search;
    });
    return searches;
}

// Whether a greedy tree that is too large to search for has a small subtree that does nearly as well.
bool has_small_alternative(const SizeTable& table) {
    constexpr double max_errors = 1.25;  // as a multiple of the chosen tree's
    const auto chosen = std::ranges::find(table.sizes, true, &Tuning::Size::chosen);
    if (table.figure != Loss::Figure::accuracy || chosen == table.sizes.end() ||
        chosen->rules <= max_rules_to_search)
        return false;
    return std::ranges::any_of(table.sizes, [&](const Tuning::Size& size) {
        return size.rules <= max_rules_to_search &&
               1 - size.validated <= max_errors * (1 - chosen->validated);
    });
}

// The errors that are taken off a search's score. Folds cannot settle a near tie, so it goes the way that
// such ties turn out on most tables. Negative if the search must win by a margin.
double prior_advantage(const Loss& loss, const Hyperparameters& parameters, double greedy_errors) {
    if (loss.figure() != Loss::Figure::accuracy) return -loss.clear_lead(greedy_errors);
    const double noise = std::sqrt(greedy_errors);
    if (parameters.search.value().augmentation > 1) return noise;
    return parameters.goal.max_rules ? noise / 2 : -noise;
}

// The tree that tuning chose.
struct GreedyTree {
    Hyperparameters parameters;
    std::size_t rules = 0;
    const SizeTable& sizes;
    FoldScheme scheme;
};

// Empty if the options or the size of the tree rule a search out.
std::optional<SearchComparison> compare_with_search(const TrainingContext& context,
                                                    const TrainOptions& options, const Selection& rows,
                                                    GreedyTree greedy, const Feedback& feedback) {
    const bool is_for_size = !options.max_rules && has_small_alternative(greedy.sizes);
    const std::vector<SearchOptions> worth_trying =
        is_for_size ? std::vector<SearchOptions>{{rules_to_read}}
                    : searches_worth_trying(context.features.data().schema, options.max_rules, rows.size(),
                                            greedy.rules);
    if (!allows_search(options) || worth_trying.empty() || rows.size() < min_rows_to_tune_size)
        return std::nullopt;

    greedy.parameters.grow.records_steps = false;
    std::vector<PruningPath> paths{{greedy.parameters, {greedy.parameters.goal.errors_per_rule}}};
    for (const SearchOptions search : worth_trying)
        paths.push_back({search_parameters(context, options, rows, search), {0}});

    // The greedy tree's own folds chose it, so its score on them is optimistic. The comparison draws new
    // folds, unless the times of the rows fix them.
    FoldScheme scheme = greedy.scheme;
    scheme.first_repeat = scheme.repeats;
    if (worth_trying.back().augmentation > 1) scheme.repeats = 1;  // augmented rows are slow
    const std::vector<SizeCurve> curves =
        Tuner(context, rows, options.max_rules, scheme, feedback).choose(paths).curves;
    const SubtreeScore to_beat = curves.front().front();
    SizeCurve searches;
    for (std::size_t path = 1; path < paths.size(); ++path) {
        searches.push_back(curves[path].front());
        if (!is_for_size)
            searches.back().errors -= prior_advantage(context.loss, paths[path].parameters, to_beat.errors);
    }
    const std::size_t best = best_strength(searches, 0);
    const double penalty = is_for_size ? context.loss.doubling_penalty(to_beat.errors, rows.size())
                                       : context.loss.noise_of_groups(to_beat.errors, rows.size());
    return SearchComparison{paths[best + 1].parameters, is_better_size(searches[best], to_beat, penalty),
                            is_for_size, context.loss.as_figure(curves[best + 1].front().errors, rows.size()),
                            context.loss.as_figure(to_beat.errors, rows.size())};
}

SizeTable size_table(const Prunable& prunable, const PruningPath& path, const TuningResult& choice,
                     const Loss& loss, std::size_t rows, FoldScheme scheme) {
    const FittedTree& tree = prunable.grown.tree;
    const Loss::SubtreeScorer scorer = loss.scorer(tree);
    SizeTable table{scheme.folds_tried(), loss.figure()};
    for (std::size_t strength = 0; strength < path.errors_per_rule.size(); ++strength) {
        const LeafMarks leaves =
            prunable.leaves(loss, {path.errors_per_rule[strength], path.parameters.goal.max_rules});
        const SubtreeScore score = scorer(leaves);
        table.add({score.rules,
                   {},
                   loss.as_figure(score.errors, tree.answers.rows(overall_answer)),
                   loss.as_figure(choice.curves[choice.path][strength].errors, rows),
                   strength == choice.strengths[choice.path]});
    }
    return table;
}

// Prunes the tree as the hyperparameters say, and records what was done.
Training training_of(Prunable prunable, const Hyperparameters& parameters, const Loss& loss,
                     const TrainOptions& options) {
    FittedTree& grown = prunable.grown.tree;
    Training training{.parameters = parameters, .grown_rules = grown.shape.rule_count()};
    training.reached_depth_limit = grown.shape.depth() == limits::tree_depth &&
                                   options.max_depth.value_or(SIZE_MAX) > limits::tree_depth;
    if (parameters.grow.records_steps) training.worked = prunable.grown;
    if (prunable.errors.as_leaf.empty()) {
        training.tree = std::move(grown);
    } else {
        const LeafMarks leaves = prunable.leaves(loss, parameters.goal);
        if (parameters.grow.records_steps)
            training.pruning_steps =
                pruning_steps(grown.shape, grown.answers.alike(), prunable.errors, parameters.goal, leaves);
        training.tree = grown.cut_back(leaves);
    }
    training.kept_rules = training.tree.shape.rule_count();
    return training;
}

bool meets_limits(const Tree& tree, const TrainOptions& options) {
    return tree.rule_count() <= options.max_rules.value_or(SIZE_MAX) &&
           tree.depth() <= options.max_depth.value_or(SIZE_MAX);
}

class TunedTrainer {
public:
    TunedTrainer(const TrainingContext& context, const Selection& rows, Steps steps,
                 const TrainOptions& options, const Feedback& feedback)
        : context_(context),
          rows_(rows),
          steps_(steps),
          uses_halving_(uses_halving(options, context.objective, rows)),
          tuner_(context, rows, options.max_rules,
                 uses_halving_ ? large_table_scheme(rows, context.loss)
                               : fold_scheme_for(rows.size(), context.loss),
                 feedback),
          feedback_(feedback) {}

    // A limit on rules or depth cuts the trees of the folds too, which makes weak pruning look as good as
    // strong, and can lead to a larger tree. So it enters the tuning only if the tree tuned without it is
    // over it.
    Training train(const TrainOptions& options) {
        for (const auto limit : {&TrainOptions::max_rules, &TrainOptions::max_depth}) {
            if (!options.automatic || !(options.*limit)) continue;
            TrainOptions lifted = options;
            (lifted.*limit).reset();
            if (Training training = train(lifted); meets_limits(training.tree.shape, options))
                return training;
        }
        const std::vector<PruningPath> paths = pruning_paths_for(context_, options, rows_);
        if (!options.automatic && options.max_rules && has_choice(paths)) {
            // Growth keeps its limit on branches, since nothing else is tried if a wide split turns out to be
            // noise.
            std::vector<PruningPath> lifted = paths;
            lifted.front().parameters.goal.max_rules.reset();
            if (Training training = fit_best(lifted, options); meets_limits(training.tree.shape, options))
                return training;
        }
        return or_searched(fit_best(paths, options), options);
    }

private:
    [[nodiscard]] bool has_choice(std::span<const PruningPath> paths) const {
        return rows_.size() > 1 && (paths.size() > 1 || paths.front().errors_per_rule.size() > 1);
    }

    Training fit_best(std::vector<PruningPath> paths, const TrainOptions& options) {
        const bool tunes = has_choice(paths);
        if (tunes && uses_halving_) paths = shortlist(context_, rows_, std::move(paths), tuner_, feedback_);
        const TuningResult choice = tunes ? tuner_.choose(paths) : TuningResult{};
        const PruningPath& path = paths[choice.path];
        Hyperparameters parameters = trimmed_to_size(path.parameters, choice, tuner_.scheme());
        parameters.goal.errors_per_rule = path.errors_per_rule[choice.strengths[choice.path]];
        return fit(parameters, options, [&](const Prunable& prunable) {
            return choice.curves.empty()
                       ? SizeTable{}
                       : size_table(prunable, path, choice, context_.loss, rows_.size(), tuner_.scheme());
        });
    }

    Training or_searched(Training greedy, const TrainOptions& options) {
        greedy.search_comparison = compare_with_search(
            context_, options, rows_, {greedy.parameters, greedy.kept_rules, greedy.sizes, tuner_.scheme()},
            feedback_);
        if (!greedy.search_comparison || !greedy.search_comparison->is_chosen) return greedy;
        Hyperparameters parameters = greedy.search_comparison->parameters;
        parameters.search.value().is_thorough = true;
        Training searched = fit(parameters, options, [&](const Prunable& prunable) {
            const SubtreeScore score =
                context_.loss.scorer(prunable.grown.tree)(prunable.leaves(context_.loss, parameters.goal));
            for (Tuning::Size& size : greedy.sizes.sizes) size.chosen = false;
            greedy.sizes.add({score.rules,
                              {},
                              context_.loss.as_figure(score.errors, rows_.size()),
                              greedy.search_comparison->searched,
                              true});
            return greedy.sizes;
        });
        searched.search_comparison = greedy.search_comparison;
        return searched;
    }

    // `sizes_of` sees the tree before it is pruned.
    Training fit(Hyperparameters parameters, const TrainOptions& options,
                 const std::function<SizeTable(const Prunable&)>& sizes_of) {
        parameters.grow.records_steps = steps_ == Steps::record;
        feedback_.begin_stage(parameters.search ? "searching" : "growing", rows_.rows().size());
        Prunable prunable = grow_prunable(context_, parameters, rows_, feedback_);
        SizeTable sizes = sizes_of(prunable);
        Training training = training_of(std::move(prunable), parameters, context_.loss, options);
        training.sizes = std::move(sizes);
        return training;
    }

    const TrainingContext& context_;
    const Selection& rows_;
    Steps steps_;
    bool uses_halving_;
    Tuner tuner_;
    const Feedback& feedback_;
};

}  // namespace

Training train_tree(const TrainingContext& context, const TrainOptions& options, const Selection& rows,
                    Steps steps, const Feedback& feedback) {
    if (!is_growth_alone(options, context.objective))
        return TunedTrainer(context, rows, steps, options, feedback).train(options);

    GrowOptions grow = grow_options_for(options);
    grow.records_steps = steps == Steps::record;
    feedback.begin_stage("growing", rows.rows().size());
    return training_of({grow_tree(context.features, rows, grow, context.objective, feedback), {}}, {grow},
                       context.loss, options);
}

}  // namespace id3
