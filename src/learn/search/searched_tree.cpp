#include "learn/search/searched_tree.hpp"

#include "learn/grow/given_tree.hpp"
#include "learn/search/excerpt.hpp"
#include "learn/search/tree_search.hpp"

namespace id3 {
namespace {

constexpr SampleSize sample_for_a_tree{.cells = 500'000, .least_rows = 2'000, .most_rows = 30'000};
constexpr SearchEffort wider{.splits_tried = 12, .spare_rules = 3, .work = 180'000'000};

Plan greedy_plan(const TrainingContext& context, const Excerpt& excerpt, GrowOptions options,
                 std::size_t rules) {
    options.max_depth = std::min(options.max_depth, rules - 1);
    const FittedTree grown = grow_tree(excerpt.features(), excerpt.rows(), options, context.aim).tree;
    const LeafMarks leaves =
        best_subtree(grown.shape(), grown.alike(), context.loss.training(grown), {.max_rules = rules});
    return plan_of(cut_back(grown.shape(), leaves).shape);
}

}  // namespace

GrownTree searched_tree(const TrainingContext& context, const Selection& rows, const GrowOptions& grow,
                        SearchOptions search) {
    const Excerpt excerpt(context.features, search.blends > 1
                                                ? blended(rows, search.blends, context.seed)
                                                : sample_of(rows, sample_for_a_tree, context.seed));
    GrowOptions options = grow;
    options.records_steps = false;
    options.min_rows = excerpt.share_of(grow.min_rows, rows);

    const auto referee = referee_for(context.loss, context.aim, excerpt.features(), excerpt.rows());
    SearchTask task{excerpt.features(), excerpt.rows(),
                    *referee,           scout_for(excerpt.features(), excerpt.rows(), options),
                    search.max_rules,   options.max_depth,
                    options.min_rows};
    Plan plan = best_plan(task, greedy_plan(context, excerpt, options, search.max_rules));
    task.effort = wider;
    if (search.is_thorough) plan = best_plan(task, plan);
    return fit_given_tree(tree_of(plan, context.features, rows, grow), context.features, rows, grow,
                          context.aim);
}

}  // namespace id3
