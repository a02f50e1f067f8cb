#include "learn/tree/shortcuts.hpp"

#include <numeric>

#include "evaluate/draw.hpp"

namespace id3 {
namespace {

constexpr std::size_t least_large_rows = 80'000;
constexpr TuningPlan one_quarter{.folds = 4, .rounds = 1, .tries_one_fold = true};

// Trees are told apart by the rows that they can get wrong, so a rare class calls for more rows.
constexpr std::size_t telling_rows_for_one_fold = 16'000;
constexpr std::size_t telling_rows_for_a_heat = 4'000;
constexpr std::size_t least_rows_in_a_heat = 32'000;
constexpr std::size_t growth_of_heats = 4;

// See GrowOptions::parts_of_error. With so many to a rule, pruning has cut far above where growth stopped.
constexpr std::size_t least_parts = 1024;
constexpr std::size_t parts_to_a_rule = 16;

// Those outside the largest class, or all if the target is a number.
std::size_t telling_rows(const Selection& rows) {
    if (!rows.cells().target.numbers.empty()) return rows.size();
    return rows.size() - std::ranges::max(rows_by_class(rows));
}

std::size_t rules_of(const Choice& choice, std::size_t path, TuningPlan plan) {
    return choice.best_of(path).rules / (plan.rounds * plan.folds_tried());
}

bool tunes_its_size(const PruningPath& path) {
    return path.recipe.pruning == Pruning::pessimistic && path.errors_per_rule.size() > 1;
}

void make_room(PruningPath& path, std::size_t rules) {
    if (!tunes_its_size(path)) return;
    std::optional<std::size_t>& parts = path.recipe.grow.parts_of_error;
    parts = std::max({parts.value_or(0), least_parts, parts_to_a_rule * rules});
}

// The better half, by their trees on a sample. Each is left room for its rules to grow in step with the rows.
std::vector<PruningPath> run_heat(const TrainingContext& context, const Selection& sample, double share,
                                  std::span<const PruningPath> paths, const Feedback& feedback) {
    std::vector<PruningPath> scaled(paths.begin(), paths.end());
    for (PruningPath& path : scaled) {
        std::size_t& min_rows = path.recipe.grow.min_rows;
        min_rows = static_cast<std::size_t>(std::ceil(static_cast<double>(min_rows) * std::sqrt(share)));
    }
    const Choice choice =
        Tuner(context, sample, paths.front().recipe.goal.max_rules, one_quarter, feedback).choose(scaled);

    std::vector<std::size_t> left(paths.size());
    std::iota(left.begin(), left.end(), 0);
    std::vector<PruningPath> winners;
    while (winners.size() < (paths.size() + 1) / 2) {
        SizeCurve bests;
        for (const std::size_t path : left) bests.push_back(choice.best_of(path));
        const auto best =
            left.begin() + static_cast<std::ptrdiff_t>(best_strength(bests, choice.worth_of_doubling));
        make_room(
            winners.emplace_back(paths[*best]),
            static_cast<std::size_t>(static_cast<double>(rules_of(choice, *best, one_quarter)) / share));
        left.erase(best);
    }
    return winners;
}

std::vector<PruningPath> race(const TrainingContext& context, const Selection& rows,
                              std::vector<PruningPath> paths, const Feedback& feedback) {
    const std::size_t enough =
        telling_rows_for_a_heat * rows.size() / std::max<std::size_t>(telling_rows(rows), 1);
    for (std::size_t size = std::max(enough, least_rows_in_a_heat);
         paths.size() > 1 && 2 * size <= rows.size(); size *= growth_of_heats) {
        const Selection sample = draw_in_proportion(rows, size, context.seed + size).test;
        paths = run_heat(context, sample, static_cast<double>(size) / static_cast<double>(rows.size()), paths,
                         feedback);
    }
    return paths;
}

}  // namespace

bool takes_shortcuts(const TrainOptions& options, const Aim& aim, const Selection& rows) {
    return (options.automatic || aim.positive || options.leaves == Leaves::linear) &&
           rows.size() >= least_large_rows;
}

TuningPlan short_plan(const Selection& rows, const Loss& loss) {
    const bool is_precise = std::min(telling_rows(rows), loss.most_folds()) >= telling_rows_for_one_fold;
    return is_precise ? one_quarter : tuning_plan(rows.size(), loss);
}

std::vector<PruningPath> shortlist(const TrainingContext& context, const Selection& rows,
                                   std::vector<PruningPath> paths, Tuner& tuner, const Feedback& feedback) {
    paths = race(context, rows, std::move(paths), feedback);
    for (PruningPath& path : paths) {
        // Where the least rows keep a tree small anyway, a limit would only risk growing it twice.
        if (rows.size() / path.recipe.grow.min_rows > 4 * least_parts) make_room(path, 0);
    }
    while (true) {
        const Choice choice = tuner.choose(paths);
        const std::size_t rules = rules_of(choice, choice.path, tuner.plan());
        const std::optional<std::size_t> parts = paths[choice.path].recipe.grow.parts_of_error;
        if (!parts || *parts >= parts_to_a_rule * rules) return paths;
        paths = {paths[choice.path]};
        make_room(paths.front(), 4 * rules);
    }
}

Recipe trimmed_to_size(Recipe recipe, const Choice& choice, TuningPlan plan) {
    std::optional<std::size_t>& parts = recipe.grow.parts_of_error;
    if (parts) parts = std::max(least_parts, parts_to_a_rule * rules_of(choice, choice.path, plan));
    return recipe;
}

}  // namespace id3
