#include "learn/tree/pruning_paths.hpp"

#include <cmath>

#include "learn/prune/least_rows.hpp"

namespace id3 {
namespace {

constexpr std::size_t most_strengths = 200;

struct Style {
    Criterion criterion;
    Splits splits;
    bool charges_splits;
    bool weighs_by_costs = false;
    std::size_t min_rows = 1;
    bool smooths = false;
};

// Smoothing predicts better on most tables, but may put a cut between two sharp steps.
std::vector<Style> styles_for_means(const Selection& rows) {
    const Style plain{Criterion::gain, Splits::binary, false, false, least_rows_for(Leaves::mean, {}, rows)};
    Style smoothed = plain;
    smoothed.smooths = true;
    return {plain, smoothed};
}

// The ways to grow that --auto compares for classes. One charges nothing, since a pattern such as XOR on
// numbers begins with a split that gains nothing.
std::vector<Style> styles_for(const Aim& aim, const Selection& rows) {
    if (aim.positive) {
        return {{Criterion::gain, Splits::binary, false, false, least_rows_for(Leaves::label, aim, rows)},
                {Criterion::gain, Splits::binary, true}};
    }
    std::vector<Style> styles{{Criterion::gain_ratio, Splits::binary, true},
                              {Criterion::gain, Splits::binary, true},
                              {Criterion::gain_ratio, Splits::multiway, true},
                              {Criterion::gain, Splits::binary, false}};
    // Entropy attends to a rare class unasked, and overfits it when costs make its few rows heavier still.
    if (aim.has_unequal_costs()) styles.push_back({Criterion::gini, Splits::binary, true, true});
    return styles;
}

// The other charges keep out the luck of a few dozen columns. Among hundreds, some would beat them at every
// node.
std::uint32_t rival_columns(const Features& features) {
    constexpr std::ptrdiff_t columns_allowed_for = 32;
    const auto numeric = std::ranges::count_if(features.data().schema.columns, &ColumnInfo::is_numeric);
    return static_cast<std::uint32_t>(std::max<std::ptrdiff_t>(numeric / columns_allowed_for, 1));
}

// One charge inside each step of the weakest-link sequence: the geometric mean of its ends, as in CART.
std::vector<double> cost_complexity_strengths(const FittedTree& tree, const Loss& loss) {
    std::vector<double> steps = weakest_link_charges(tree.shape(), loss.training(tree));
    if (steps.empty() || steps.front() > 0) steps.insert(steps.begin(), 0);
    std::vector<double> strengths;
    const std::size_t stride = steps.size() / most_strengths + 1;
    for (std::size_t i = 0; i + 1 < steps.size(); i += stride)
        strengths.push_back(std::sqrt(steps[i] * steps[i + 1]));
    strengths.push_back(static_cast<double>(tree.rows()));
    return strengths;
}

PruningPath pruning_path_for(const TrainingContext& context, const TrainOptions& options, GrowOptions grow,
                             const Selection& rows) {
    // A split with more branches than the ceiling could only ever be pruned away whole. Binary growth that it
    // cannot touch is left as it is, so that the tuner knows it again.
    if (options.max_rules && (grow.splits == Splits::multiway || *options.max_rules < 2))
        grow.max_branches = *options.max_rules;
    PruningPath path{{grow, options.pruning.value_or(Pruning::none), {.max_rules = options.max_rules}}, {0}};
    if (options.pruning == Pruning::cost_complexity) {
        path.errors_per_rule = cost_complexity_strengths(
            grow_tree(context.features, rows, grow, context.aim).tree, context.loss);
    } else if (!options.pruning && (options.automatic || options.max_rules || context.aim.positive ||
                                    grow.leaves == Leaves::linear)) {
        path.recipe.pruning = Pruning::pessimistic;
        path.errors_per_rule = context.loss.strengths(rows.size());
        path.leans_to_strong = options.automatic;
    }
    return path;
}

}  // namespace

std::vector<PruningPath> pruning_paths_for(const TrainingContext& context, const TrainOptions& options,
                                           const Selection& rows) {
    GrowOptions grow{
        .criterion = options.criterion.value_or(Criterion::gain),
        .splits = options.splits.value_or(Splits::multiway),
        .max_depth = std::min(options.max_depth.value_or(limits::tree_depth), limits::tree_depth),
        .min_rows = options.min_rows.value_or(1),
        .charges_for_groups = options.automatic,
        .leaves = options.leaves.value_or(Leaves::label)};
    const bool has_formulas = grow.leaves == Leaves::linear;
    if (has_formulas) {
        grow.splits = options.splits.value_or(Splits::binary);
        grow.max_depth = std::min(grow.max_depth, limits::formula_depth);
        grow.min_rows = options.min_rows.value_or(least_rows_for(grow.leaves, context.aim, rows));
    }
    if (!options.automatic || has_formulas) return {pruning_path_for(context, options, grow, rows)};

    std::vector<GrowOptions> ways;
    for (const Style& style :
         grow.leaves == Leaves::mean ? styles_for_means(rows) : styles_for(context.aim, rows)) {
        grow.weighs_by_costs = style.weighs_by_costs;
        grow.smooths = style.smooths;
        grow.min_rows = options.min_rows.value_or(style.min_rows);
        grow.criterion = options.criterion.value_or(style.criterion);
        grow.splits = options.splits.value_or(style.splits);
        grow.charges_for_gaps = grow.stops_at_a_loss = style.charges_splits;
        grow.rival_columns = style.charges_splits ? rival_columns(context.features) : 1;
        if (std::ranges::find(ways, grow) == ways.end()) ways.push_back(grow);
    }
    std::vector<PruningPath> paths;
    paths.reserve(ways.size());
    for (const GrowOptions& way : ways) paths.push_back(pruning_path_for(context, options, way, rows));
    return paths;
}

}  // namespace id3
