#include "learn/tune/grid.hpp"

#include <cmath>

#include "learn/search/subsample.hpp"
#include "table/limits.hpp"
#include "text/message.hpp"

namespace id3 {

bool asks_for_numbers(const TrainOptions& options) {
    return options.leaves.value_or(Leaves::label) != Leaves::label;
}

BinningOptions binning_for(const TrainOptions& options) {
    // The search for a condition passes over all of a column's ranks however few rows it has, so it bins
    // sooner.
    if (options.rule_list) return {.max_rows_to_rank = 10'000, .spacing = BinSpacing::even};
    return {};
}

Rounding rounding_for(const TrainOptions& options) {
    return options.automatic || options.rule_list ? Rounding::roundest : Rounding::midway;
}

void check_options(const TrainOptions& options) {
    if (options.min_rows == 0) throw usage_error("{} must be at least 1", option::min_rows);
    if (options.max_rules == 0) throw usage_error("{} must be at least 1", option::max_rules);
    if (options.rule_list && asks_for_numbers(options))
        throw usage_error("{} answers with classes, so it takes no {}", option::rule_list,
                          options.leaves == Leaves::mean ? option::mean_leaves : option::linear_leaves);
    if (options.rule_list && options.points)
        throw usage_error("give {} or {}, but not both", option::rule_list, option::points);
    if ((options.rule_list || options.points) && (options.criterion || options.splits || options.pruning)) {
        const Option other = options.splits ? option::splits : option::pruning;
        throw usage_error("{} applies to a tree, not to {}", options.criterion ? option::criterion : other,
                          options.points ? option::points : option::rule_list);
    }
    if (options.points && options.leaves == Leaves::linear)
        throw usage_error("points add up to an amount, with no formulas; use {} in place of {}",
                          option::mean_leaves, option::linear_leaves);
    if (options.points && options.max_rules > limits::learned_points)
        throw usage_error("with {}, {} can be {} at most", option::points, option::max_rules,
                          limits::learned_points);
    if (options.criterion && asks_for_numbers(options))
        throw usage_error("{} applies to classes; a number is split by the fall in its squared error",
                          option::criterion);
    if (options.leaves == Leaves::linear && options.pruning == Pruning::none)
        throw usage_error("{} always prunes, so it takes no {}", option::linear_leaves, option::no_pruning);
}

namespace {

constexpr std::size_t max_strengths = 200;  // each costs a pruning pass in every fold

struct Preset {
    Criterion criterion;
    Splits splits;
    bool penalises_splits;
    std::size_t min_rows = 1;
    bool smooths = false;
};

// Smoothing predicts better on most tables, but may put a cut between two sharp steps.
std::vector<Preset> presets_for_means(const Selection& rows) {
    const Preset plain{Criterion::gain, Splits::binary, false, default_min_rows(Leaves::mean, {}, rows)};
    Preset smoothed = plain;
    smoothed.smooths = true;
    return {plain, smoothed};
}

// A monotone constraint itself guards a rate against noise, so half as many rows suffice for one.
std::size_t min_rows_for(Leaves leaves, const TrainingContext& context, const Selection& rows) {
    const std::size_t usual = default_min_rows(leaves, context.objective, rows);
    return context.objective.positive && !context.features.constraints().monotone.empty() ? usual / 2 + 1
                                                                                          : usual;
}

// The ways to grow that --auto compares for classes. One has no MDL penalty, since a pattern such as a
// chessboard begins with a split that gains nothing.
std::vector<Preset> presets_for(const TrainingContext& context, const Selection& rows) {
    if (context.objective.positive)
        return {{Criterion::gain, Splits::binary, false, min_rows_for(Leaves::label, context, rows)}};
    return {{Criterion::gain_ratio, Splits::binary, true},
            {Criterion::gain, Splits::binary, true},
            {Criterion::gain_ratio, Splits::multiway, true},
            {Criterion::gain, Splits::binary, false}};
}

// A correction for multiple comparisons. The other penalties allow for a few dozen numeric columns, but among
// hundreds, some would beat them by chance at every node.
std::uint32_t compared_columns(const Features& features) {
    constexpr std::ptrdiff_t columns_allowed_for = 32;
    const auto numeric = std::ranges::count_if(features.data().schema.columns, &ColumnInfo::is_numeric);
    return static_cast<std::uint32_t>(std::max<std::ptrdiff_t>(numeric / columns_allowed_for, 1));
}

std::size_t depth_limit(Leaves leaves) {
    return leaves == Leaves::linear ? limits::formula_depth : limits::tree_depth;
}

// The greedy score is the best of many, and so optimistic. A small rival of a large tree has the size penalty
// on its side already. For ranking, the search minimises log loss and not the AUC, so it must win clearly.
double head_start_for(const Objective& objective, bool meets_large_tree) {
    if (objective.positive) return -2;
    return meets_large_tree ? 0.5 : 1;
}

// One α inside each step of the weakest-link sequence: the geometric mean of its ends, as in CART.
std::vector<double> cost_complexity_strengths(const FittedTree& tree, const Loss& loss) {
    std::vector<double> steps = weakest_link_alphas(tree.shape, loss.training(tree));
    if (steps.empty() || steps.front() > 0) steps.insert(steps.begin(), 0);
    std::vector<double> strengths;
    const std::size_t stride = steps.size() / max_strengths + 1;
    for (std::size_t i = 0; i + 1 < steps.size(); i += stride)
        strengths.push_back(std::sqrt(steps[i] * steps[i + 1]));
    strengths.push_back(static_cast<double>(tree.answers.rows(overall_answer)));
    return strengths;
}

// A split with more branches than max_rules could only be pruned away whole. Where --auto also grows binary
// trees, those make up for it, and the ceiling does not change what is grown.
bool limits_branches(const Features& features, const TrainOptions& options) {
    if (!options.max_rules || *options.max_rules <= 2) return options.max_rules.has_value();
    const auto is_too_wide = [&](const ColumnInfo& column) {
        return column.values.size() >= *options.max_rules;
    };
    if (options.splits == Splits::binary) return false;
    if (features.constraints().first) return true;
    return !options.automatic || (options.splits == Splits::multiway &&
                                  std::ranges::any_of(features.data().schema.columns, is_too_wide));
}

PruningPath pruning_path_for(const TrainingContext& context, const TrainOptions& options, GrowOptions grow,
                             const Selection& rows) {
    if (limits_branches(context.features, options)) grow.max_branches = options.max_rules.value();
    PruningPath path{{grow, options.pruning.value_or(Pruning::none), {.max_rules = options.max_rules}}, {0}};
    path.parameters.goal.keeps_root = context.features.constraints().first.has_value();
    if (options.pruning == Pruning::cost_complexity) {
        path.errors_per_rule = cost_complexity_strengths(
            grow_tree(context.features, rows, grow, context.objective, Feedback(context.stop)).tree,
            context.loss);
    } else if (!options.pruning && (options.automatic || options.max_rules || context.objective.positive ||
                                    grow.leaves == Leaves::linear)) {
        path.parameters.pruning = Pruning::pessimistic;
        path.errors_per_rule = context.loss.strengths(rows.size());
        if (options.automatic && options.max_depth.value_or(0) > 0) {
            path.parameters.goal.max_depth = options.max_depth;
            path.parameters.grow.max_depth = depth_limit(grow.leaves);
        }
    }
    return path;
}

}  // namespace

bool is_growth_alone(const TrainOptions& options, const Objective& objective) {
    if (options.automatic || options.max_rules || options.leaves == Leaves::linear) return false;
    return options.pruning ? options.pruning == Pruning::none : !objective.positive;
}

GrowOptions grow_options_for(const TrainOptions& options) {
    return {.criterion = options.criterion.value_or(Criterion::gain),
            .splits = options.splits.value_or(Splits::multiway),
            .max_depth = std::min(options.max_depth.value_or(limits::tree_depth), limits::tree_depth),
            .min_rows = options.min_rows.value_or(1),
            .penalises_groups = options.automatic,
            .separates_missing = options.automatic && !options.splits,
            .leaves = options.leaves.value_or(Leaves::label)};
}

std::vector<PruningPath> pruning_paths_for(const TrainingContext& context, const TrainOptions& options,
                                           const Selection& rows) {
    GrowOptions grow = grow_options_for(options);
    const bool has_formulas = grow.leaves == Leaves::linear;
    if (has_formulas) {
        grow.splits = options.splits.value_or(Splits::binary);
        grow.max_depth = std::min(grow.max_depth, depth_limit(grow.leaves));
        grow.min_rows = options.min_rows.value_or(default_min_rows(grow.leaves, context.objective, rows));
    }
    if (!options.automatic || has_formulas) return {pruning_path_for(context, options, grow, rows)};

    // Entropy is already sensitive to a rare class, and overfits it when costs weight it up.
    grow.weighs_by_costs = false;
    std::vector<GrowOptions> ways;
    for (const Preset& preset :
         grow.leaves == Leaves::mean ? presets_for_means(rows) : presets_for(context, rows)) {
        grow.smooths = preset.smooths;
        grow.min_rows = options.min_rows.value_or(preset.min_rows);
        grow.criterion = options.criterion.value_or(preset.criterion);
        grow.splits = options.splits.value_or(preset.splits);
        grow.penalises_gaps = grow.stops_at_negative_gain = preset.penalises_splits;
        grow.compared_columns = preset.penalises_splits ? compared_columns(context.features) : 1;
        if (std::ranges::find(ways, grow) == ways.end()) ways.push_back(grow);
    }
    std::vector<PruningPath> paths;
    paths.reserve(ways.size());
    for (const GrowOptions& way : ways) paths.push_back(pruning_path_for(context, options, way, rows));
    return paths;
}

// An option that says how splits are scored or cut back leaves a search nothing to decide.
bool allows_search(const TrainOptions& options, const Selection& rows) {
    return options.automatic && !options.criterion && !options.pruning &&
           options.splits != Splits::multiway && options.leaves != Leaves::linear && options.max_depth != 0 &&
           options.max_rules != 1 && rows.size() >= min_rows_to_tune_size;
}

PruningPath search_path_for(const TrainingContext& context, const TrainOptions& options,
                            const Selection& rows, GreedySize greedy) {
    constexpr std::size_t rules_for_xor = 4;         // greedy growth may find none of them
    constexpr std::size_t max_rules_to_search = 32;  // beyond, a search is slow and gains next to nothing
    constexpr std::size_t rules_to_read = 16;        // the size that meets a larger tree
    const std::size_t wanted = greedy.was_cut ? options.max_rules.value_or(greedy.rules) : greedy.rules;
    const bool is_large = wanted > max_rules_to_search;
    SearchOptions search{std::min(is_large ? rules_to_read : std::max(wanted, rules_for_xor),
                                  options.max_rules.value_or(SIZE_MAX))};

    // Augmented rows improve a tree's thresholds, but not its categories.
    const std::vector<ColumnInfo>& columns = context.features.data().schema.columns;
    if (2 * std::ranges::count_if(columns, &ColumnInfo::is_numeric) > std::ssize(columns))
        search.augmentation = augmentation_for(rows.size(), columns.size());
    search.penalises_rules = true;
    // Greedy growth minimises any other loss itself, and leaves a search little to gain but interactions.
    constexpr std::size_t few_passes = 50;
    if (!context.loss.counts_mistakes()) search.max_passes = few_passes;
    search.head_start = head_start_for(context.objective, is_large);

    GrowOptions grow = grow_options_for(options);
    grow.splits = Splits::binary;
    grow.max_depth = greedy.was_cut ? std::min(grow.max_depth, search.max_rules) : search.max_rules;
    grow.min_rows = options.min_rows.value_or(min_rows_for(grow.leaves, context, rows));
    grow.separates_missing = grow.separates_missing && search.max_rules > 2;
    grow.weighs_by_costs = false;
    const bool keeps_root = context.features.constraints().first.has_value();
    if (keeps_root) grow.max_branches = options.max_rules.value_or(grow.max_branches);
    return {{grow, Pruning::pessimistic, {0, options.max_rules, options.max_depth, keeps_root}, search}, {0}};
}

}  // namespace id3
