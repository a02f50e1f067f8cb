#include "learn/tree/search_trial.hpp"

#include "learn/prune/least_rows.hpp"
#include "learn/search/excerpt.hpp"
#include "learn/tree/tune.hpp"

namespace id3 {
namespace {

constexpr std::size_t most_rules_to_search = 32;  // beyond, a search is slow and gains next to nothing
constexpr std::size_t rules_for_xor = 4;          // of which growth may find none

constexpr std::size_t rules_to_read = 16;

// An option that says how splits are scored or cut back leaves a search nothing to decide.
bool allows_search(const TrainOptions& options) {
    return options.automatic && !options.criterion && !options.pruning &&
           options.splits != Splits::multiway && options.leaves != Leaves::linear && options.max_depth != 0;
}

// The size is settled already, and to choose it again would only add luck.
Recipe searching_recipe(const TrainingContext& context, const TrainOptions& options, const Selection& rows,
                        SearchOptions search) {
    const Leaves leaves = options.leaves.value_or(Leaves::label);
    return {{.splits = Splits::binary,
             .max_depth = std::min(options.max_depth.value_or(search.max_rules), search.max_rules),
             .min_rows = options.min_rows.value_or(least_rows_for(leaves, context.aim, rows)),
             .charges_for_groups = true,
             .weighs_by_costs = false,
             .leaves = leaves},
            Pruning::pessimistic,
            {.max_rules = options.max_rules},
            search};
}

// A ceiling comes into the choice only if the best tree is over it, so a search may fill it. Blends
// improve on the thresholds of a tree, but not on its categories.
std::vector<SearchOptions> searches_worth_trying(const Schema& schema, std::optional<std::size_t> ceiling,
                                                 std::size_t rows, std::size_t greedy_rules) {
    std::vector<SearchOptions> searches{{ceiling.value_or(std::max(greedy_rules, rules_for_xor))}};
    const auto numeric = std::ranges::count_if(schema.columns, &ColumnInfo::is_numeric);
    const std::size_t blends = blends_for(rows, schema.columns.size());
    if (blends > 1 && 2 * numeric > std::ssize(schema.columns))
        searches.push_back({ceiling.value_or(greedy_rules), blends});
    std::erase_if(searches, [](SearchOptions search) {
        return search.max_rules < 2 || search.max_rules > most_rules_to_search;
    });
    return searches;
}

// A greedy tree that is too large to search for may owe little to most of its rules.
bool has_small_rival(const SizeTable& table) {
    constexpr double most_errors = 1.25;  // as a multiple of the chosen tree's
    const auto chosen = std::ranges::find(table.sizes, true, &SizeTrial::chosen);
    if (table.figure != Loss::Figure::accuracy || chosen == table.sizes.end() ||
        chosen->rules <= most_rules_to_search)
        return false;
    return std::ranges::any_of(table.sizes, [&](const SizeTrial& size) {
        return size.rules <= most_rules_to_search &&
               1 - size.validated <= most_errors * (1 - chosen->validated);
    });
}

// Folds cannot settle a near tie, so it goes the way that such ties turn out on most tables. In errors, and
// below zero if the search must win by so many.
double head_start(const Loss& loss, const Recipe& recipe, double greedy_errors) {
    if (loss.figure() != Loss::Figure::accuracy) return -greedy_errors / 100;
    const double luck = std::sqrt(greedy_errors);
    if (recipe.search.value().blends > 1) return luck;
    return recipe.goal.max_rules ? luck / 2 : -luck;
}

}  // namespace

std::optional<SearchTrial> try_search(const TrainingContext& context, const TrainOptions& options,
                                      const Selection& rows, Greedy greedy, const Feedback& feedback) {
    const bool is_for_size = !options.max_rules && has_small_rival(greedy.sizes);
    const std::vector<SearchOptions> worth_trying =
        is_for_size ? std::vector<SearchOptions>{{rules_to_read}}
                    : searches_worth_trying(context.features.data().schema, options.max_rules, rows.size(),
                                            greedy.rules);
    if (!allows_search(options) || worth_trying.empty() || rows.size() < least_rows_to_tune_size)
        return std::nullopt;

    greedy.recipe.grow.records_steps = false;
    std::vector<PruningPath> paths{{greedy.recipe, {greedy.recipe.goal.errors_per_rule}}};
    for (const SearchOptions search : worth_trying)
        paths.push_back({searching_recipe(context, options, rows, search), {0}});

    // The greedy tree was the best of many on its own folds, which flatters it, so these are dealt anew.
    TuningPlan plan = greedy.plan;
    plan.first_round = plan.rounds;
    if (worth_trying.back().blends > 1) plan.rounds = 1;  // blends are slow
    const std::vector<SizeCurve> curves =
        Tuner(context, rows, options.max_rules, plan, feedback).choose(paths).curves;
    const SubtreeScore to_beat = curves.front().front();
    SizeCurve searches;
    for (std::size_t path = 1; path < paths.size(); ++path) {
        searches.push_back(curves[path].front());
        if (!is_for_size)
            searches.back().errors -= head_start(context.loss, paths[path].recipe, to_beat.errors);
    }
    const std::size_t best = best_strength(searches, 0);
    const double charge = is_for_size ? context.loss.worth_of_doubling(to_beat.errors, rows.size()) : 0;
    return SearchTrial{paths[best + 1].recipe, is_better_size(searches[best], to_beat, charge), is_for_size,
                       context.loss.as_figure(curves[best + 1].front().errors, rows.size()),
                       context.loss.as_figure(to_beat.errors, rows.size())};
}

}  // namespace id3
