#include "learn/tree/ladders.hpp"

#include <cmath>

#include "text/fail.hpp"

namespace id3 {
namespace {

// Below this, folds say too little to overrule pessimistic pruning.
constexpr std::size_t least_rows_to_tune_size = 30;
constexpr std::size_t most_rungs = 200;

struct Style {
    Criterion criterion;
    Splits splits;
    bool is_wary;
};

// The ways to grow that --auto compares. The last is not wary, since a pattern such as XOR on numbers
// begins with a split that gains nothing.
constexpr std::array<Style, 4> styles{{{Criterion::gain_ratio, Splits::binary, true},
                                       {Criterion::gain, Splits::binary, true},
                                       {Criterion::gain_ratio, Splits::multiway, true},
                                       {Criterion::gain, Splits::binary, false}}};

// One charge inside each step of the weakest-link sequence: the geometric mean of its ends, as in CART.
std::vector<double> cost_complexity_rungs(const Tree& tree) {
    std::vector<double> steps = weakest_link_charges(tree);
    if (steps.empty() || steps.front() > 0) steps.insert(steps.begin(), 0);
    std::vector<double> rungs;
    const std::size_t stride = steps.size() / most_rungs + 1;
    for (std::size_t i = 0; i + 1 < steps.size(); i += stride)
        rungs.push_back(std::sqrt(steps[i] * steps[i + 1]));
    rungs.push_back(tree.rows(Tree::root));
    return rungs;
}

std::vector<double> pessimistic_rungs(std::size_t rows) {
    if (rows < least_rows_to_tune_size) return {0};
    std::vector<double> rungs{-0.5, -0.25, 0, 0.25, 0.5, 0.75, 1};
    while (rungs.back() < static_cast<double>(rows) / 20) rungs.push_back(1.5 * rungs.back());
    return rungs;
}

Ladder ladder_for(const Workshop& workshop, const TrainOptions& options, const GrowOptions& grow, Rows rows) {
    Ladder ladder{{grow, options.pruning.value_or(Pruning::none), {.max_rules = options.max_rules}}, {0}};
    if (options.pruning == Pruning::cost_complexity) {
        ladder.errors_per_rule = cost_complexity_rungs(grow_tree(workshop.features, rows, grow).tree);
    } else if (!options.pruning && (options.automatic || options.max_rules)) {
        ladder.recipe.pruning = Pruning::pessimistic;
        ladder.errors_per_rule = pessimistic_rungs(rows.size());
    }
    return ladder;
}

}  // namespace

// A charged threshold counts every possible cut, so bins would have to be sorted again at each node.
FeatureTuning feature_tuning_for(const TrainOptions& options) {
    const GrowOptions wariest{.criterion = options.criterion.value_or(Criterion::gain),
                              .is_wary = options.automatic};
    if (!wariest.charges_thresholds()) return {};
    return {.most_rows_to_rank = limits::rows};
}

void check_options(const TrainOptions& options) {
    if (options.min_rows == 0) throw usage_error("--min-rows must be at least 1");
    if (options.max_rules == 0) throw usage_error("--max-rules must be at least 1");
}

std::vector<Ladder> ladders_for(const Workshop& workshop, const TrainOptions& options, Rows rows) {
    GrowOptions grow{
        .criterion = options.criterion.value_or(Criterion::gain),
        .splits = options.splits.value_or(Splits::multiway),
        .max_depth = std::min(options.max_depth.value_or(limits::tree_depth), limits::tree_depth),
        .min_rows = options.min_rows.value_or(1)};
    // A split with more branches than the ceiling could only ever be pruned away whole.
    grow.max_branches = options.max_rules.value_or(grow.max_branches);
    if (!options.automatic) return {ladder_for(workshop, options, grow, rows)};

    std::vector<GrowOptions> ways;
    for (const Style& style : styles) {
        grow.criterion = options.criterion.value_or(style.criterion);
        grow.splits = options.splits.value_or(style.splits);
        grow.is_wary = style.is_wary;
        if (std::ranges::find(ways, grow) == ways.end()) ways.push_back(grow);
    }
    std::vector<Ladder> ladders;
    ladders.reserve(ways.size());
    for (const GrowOptions& way : ways) ladders.push_back(ladder_for(workshop, options, way, rows));
    return ladders;
}

}  // namespace id3
