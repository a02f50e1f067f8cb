#include "learn/tune/successive_halving.hpp"

#include <numeric>

#include "evaluate/sampling.hpp"

namespace id3 {
namespace {

constexpr std::size_t min_large_rows = 80'000;  // below this, the whole grid is cross-validated
constexpr FoldScheme one_quarter{.folds = 4, .repeats = 1, .tries_one_fold = true};

// Trees differ only on the rows that they can get wrong, so a rare class calls for a larger sample.
constexpr std::size_t informative_rows_for_one_fold = 16'000;
constexpr std::size_t informative_rows_for_a_round = 4'000;
constexpr std::size_t min_rows_in_a_round = 32'000;
constexpr std::size_t sample_growth = 4;  // from one round to the next

// These set GrowOptions::error_divisor high enough that pruning cuts far above where growth stopped.
constexpr std::size_t min_parts = 1024;
constexpr std::size_t parts_to_a_rule = 16;

// The rows outside the largest class, or all of them if the target is a number.
std::size_t informative_rows(const Selection& rows) {
    if (!rows.cells().target.numbers.empty()) return rows.size();
    return rows.size() - std::ranges::max(rows_by_class(rows));
}

std::size_t rules_of(const TuningResult& choice, std::size_t path, FoldScheme scheme) {
    return choice.best_of(path).rules / (scheme.repeats * scheme.folds_tried());
}

bool tunes_its_size(const PruningPath& path) {
    return path.parameters.pruning == Pruning::pessimistic && path.errors_per_rule.size() > 1;
}

void allow_rules(PruningPath& path, std::size_t rules) {
    if (!tunes_its_size(path)) return;
    std::optional<std::size_t>& parts = path.parameters.grow.error_divisor;
    parts = std::max({parts.value_or(0), min_parts, parts_to_a_rule * rules});
}

// Keeps the better half of the paths, by their trees on a sample. Each may then grow rules in proportion to
// the rows.
std::vector<PruningPath> halving_round(const TrainingContext& context, const Selection& sample, double share,
                                       std::span<const PruningPath> paths, const Feedback& feedback) {
    std::vector<PruningPath> scaled(paths.begin(), paths.end());
    for (PruningPath& path : scaled) {
        std::size_t& min_rows = path.parameters.grow.min_rows;
        min_rows = static_cast<std::size_t>(std::ceil(static_cast<double>(min_rows) * std::sqrt(share)));
    }
    const TuningResult choice =
        Tuner(context, sample, paths.front().parameters.goal.max_rules, one_quarter, feedback).choose(scaled);

    std::vector<std::size_t> left(paths.size());
    std::iota(left.begin(), left.end(), 0);
    std::vector<PruningPath> survivors;
    while (survivors.size() < (paths.size() + 1) / 2) {
        SizeCurve bests;
        for (const std::size_t path : left) bests.push_back(choice.best_of(path));
        const auto best =
            left.begin() + static_cast<std::ptrdiff_t>(best_strength(bests, choice.doubling_penalty));
        allow_rules(
            survivors.emplace_back(paths[*best]),
            static_cast<std::size_t>(static_cast<double>(rules_of(choice, *best, one_quarter)) / share));
        left.erase(best);
    }
    return survivors;
}

std::vector<PruningPath> successive_halving(const TrainingContext& context, const Selection& rows,
                                            std::vector<PruningPath> paths, const Feedback& feedback) {
    const std::size_t enough =
        informative_rows_for_a_round * rows.size() / std::max<std::size_t>(informative_rows(rows), 1);
    for (std::size_t size = std::max(enough, min_rows_in_a_round);
         paths.size() > 1 && 2 * size <= rows.size(); size *= sample_growth) {
        const Selection sample = draw_in_proportion(rows, size, context.seed + size);
        paths = halving_round(context, sample, static_cast<double>(size) / static_cast<double>(rows.size()),
                              paths, feedback);
    }
    return paths;
}

}  // namespace

bool uses_halving(const TrainOptions& options, const Objective& objective, const Selection& rows) {
    return (options.automatic || objective.positive || options.leaves == Leaves::linear) &&
           rows.size() >= min_large_rows;
}

FoldScheme large_table_scheme(const Selection& rows, const Loss& loss) {
    const bool is_precise =
        std::min(informative_rows(rows), loss.max_folds()) >= informative_rows_for_one_fold;
    return is_precise ? one_quarter : fold_scheme_for(rows.size(), loss);
}

std::vector<PruningPath> shortlist(const TrainingContext& context, const Selection& rows,
                                   std::vector<PruningPath> paths, Tuner& tuner, const Feedback& feedback) {
    paths = successive_halving(context, rows, std::move(paths), feedback);
    for (PruningPath& path : paths) {
        // Where min_rows keeps a tree small anyway, a limit would only risk growing it twice.
        if (rows.size() / path.parameters.grow.min_rows > 4 * min_parts) allow_rules(path, 0);
    }
    while (true) {
        const TuningResult choice = tuner.choose(paths);
        const std::size_t rules = rules_of(choice, choice.path, tuner.scheme());
        const std::optional<std::size_t> parts = paths[choice.path].parameters.grow.error_divisor;
        if (!parts || *parts >= parts_to_a_rule * rules) return paths;
        paths = {paths[choice.path]};
        allow_rules(paths.front(), 4 * rules);
    }
}

Hyperparameters trimmed_to_size(Hyperparameters parameters, const TuningResult& choice, FoldScheme scheme) {
    std::optional<std::size_t>& parts = parameters.grow.error_divisor;
    if (parts) parts = std::max(min_parts, parts_to_a_rule * rules_of(choice, choice.path, scheme));
    return parameters;
}

}  // namespace id3
