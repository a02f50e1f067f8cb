#include "learn/tune/large_tables.hpp"

#include "evaluate/sampling.hpp"

namespace id3 {
namespace {

constexpr std::size_t min_large_rows = 80'000;  // below this, the whole grid is cross-validated
constexpr FoldScheme one_quarter{.folds = 4, .tries_one_fold = true};

// Trees differ only on the rows that they can get wrong, so a rare class calls for a larger sample.
constexpr std::size_t informative_rows_for_one_fold = 16'000;
constexpr std::size_t informative_rows_in_a_sample = 4'000;
constexpr std::size_t min_rows_in_a_sample = 32'000;

// These set GrowOptions::error_divisor high enough that pruning cuts far above where growth stopped.
constexpr std::size_t min_parts = 1024;
constexpr std::size_t parts_to_a_rule = 16;

// The rows outside the largest class, or all of them if the target is a number.
std::size_t informative_rows(const Selection& rows) {
    if (!rows.cells().target.numbers.empty()) return rows.size();
    return rows.size() - std::ranges::max(rows_by_class(rows));
}

void allow_rules(PruningPath& path, std::size_t rules) {
    const bool tunes_its_size =
        path.parameters.pruning == Pruning::pessimistic && path.errors_per_rule.size() > 1;
    std::optional<std::size_t>& parts = path.parameters.grow.error_divisor;
    if (tunes_its_size) parts = std::max({parts.value_or(0), min_parts, parts_to_a_rule * rules});
}

// The path that does best on a sample may then grow rules in proportion to the rows.
std::vector<PruningPath> best_on_a_sample(const TrainingContext& context, const Selection& rows,
                                          std::vector<PruningPath> paths, const Feedback& feedback) {
    const std::size_t size =
        std::max(min_rows_in_a_sample, informative_rows_in_a_sample * rows.size() /
                                           std::max<std::size_t>(informative_rows(rows), 1));
    if (paths.size() == 1 || 2 * size > rows.size()) return paths;
    const Selection sample = draw_in_proportion(rows, size, context.seed + size);
    const double share = static_cast<double>(size) / static_cast<double>(rows.size());
    std::vector<PruningPath> scaled = paths;
    for (PruningPath& path : scaled) {
        std::size_t& min_rows = path.parameters.grow.min_rows;
        min_rows = static_cast<std::size_t>(std::ceil(static_cast<double>(min_rows) * std::sqrt(share)));
    }
    Tuner tuner(context, sample, one_quarter, feedback);
    tuner.add(scaled);
    const Choice best = tuner.best();
    allow_rules(paths[best.path],
                static_cast<std::size_t>(static_cast<double>(tuner.mean_rules(best)) / share));
    return {paths[best.path]};
}

}  // namespace

bool takes_shortcuts(const TrainOptions& options, const Objective& objective, const Selection& rows) {
    return (options.automatic || objective.positive || options.leaves == Leaves::linear) &&
           rows.size() >= min_large_rows;
}

Tuner large_table_tuner(const TrainingContext& context, const Selection& rows, std::vector<PruningPath> paths,
                        const Feedback& feedback) {
    paths = best_on_a_sample(context, rows, std::move(paths), feedback);
    for (PruningPath& path : paths) {
        // Where min_rows keeps a tree small anyway, a limit would only risk growing it twice.
        if (rows.size() / path.parameters.grow.min_rows > 4 * min_parts) allow_rules(path, 0);
    }
    const bool is_one_fold_precise =
        std::min(informative_rows(rows), context.loss.max_folds()) >= informative_rows_for_one_fold;
    while (true) {
        Tuner tuner(context, rows,
                    is_one_fold_precise ? one_quarter : FoldScheme{folds_for(rows.size(), context.loss)},
                    feedback);
        tuner.add(paths);
        const Choice best = tuner.best();
        const std::optional<std::size_t> parts = paths[best.path].parameters.grow.error_divisor;
        if (!parts || *parts >= parts_to_a_rule * tuner.mean_rules(best)) return tuner;
        paths = {paths[best.path]};
        allow_rules(paths.front(), 4 * tuner.mean_rules(best));
    }
}

void trim_growth(GrowOptions& grow, std::size_t rules) {
    if (grow.error_divisor) grow.error_divisor = std::max(min_parts, parts_to_a_rule * rules);
}

}  // namespace id3
