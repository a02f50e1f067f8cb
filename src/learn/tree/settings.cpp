#include "learn/tree/settings.hpp"

#include "learn/prune/mistakes.hpp"
#include "learn/prune/ranking_loss.hpp"
#include "learn/prune/squared_error.hpp"
#include "text/fail.hpp"

namespace id3 {

bool asks_for_numbers(const TrainOptions& options) {
    return options.leaves.value_or(Leaves::label) != Leaves::label;
}

FeatureTuning feature_tuning_for(const TrainOptions& options) {
    // The search for a condition passes over all of a column's ranks, however few rows it has in hand.
    if (options.rule_list) return {.most_rows_to_rank = 10'000, .spacing = BinSpacing::even};
    return {};
}

Rounding rounding_for(const TrainOptions& options) {
    return options.automatic || options.rule_list ? Rounding::roundest : Rounding::midway;
}

std::unique_ptr<const Loss> loss_for(const Aim& aim, const Selection& rows) {
    if (!rows.cells().target.numbers.empty()) return std::make_unique<SquaredError>(rows);
    if (aim.positive) return std::make_unique<RankingLoss>(*aim.positive, rows);
    if (aim.has_unequal_costs()) return std::make_unique<CostOfMistakes>(*aim.costs, rows);
    return std::make_unique<Mistakes>(rows);
}

void check_options(const TrainOptions& options) {
    if (options.min_rows == 0) throw usage_error("{} must be at least 1", option::min_rows);
    if (options.max_rules == 0) throw usage_error("{} must be at least 1", option::max_rules);
    if (options.rule_list && asks_for_numbers(options))
        throw usage_error("{} answers with classes, so it takes no {}", option::rule_list,
                          options.leaves == Leaves::mean ? option::mean_leaves : option::linear_leaves);
    if (options.rule_list && (options.criterion || options.splits || options.pruning)) {
        const Option other = options.splits ? option::splits : option::pruning;
        throw usage_error("{} applies to a tree, not to {}", options.criterion ? option::criterion : other,
                          option::rule_list);
    }
    if (options.criterion && asks_for_numbers(options))
        throw usage_error("{} applies to classes; a number is split by the fall in its squared error",
                          option::criterion);
    if (options.leaves == Leaves::linear && options.pruning == Pruning::none)
        throw usage_error("{} always prunes, so it takes no {}", option::linear_leaves, option::no_pruning);
}

}  // namespace id3
