#include "learn/tree/tune.hpp"

#include <tbb/parallel_for.h>

#include <cmath>

#include "evaluate/folds.hpp"

namespace id3 {
namespace {

using SizeCurve = std::vector<SubtreeScore>;  // by strength

SizeCurve score_fold(const TrainingContext& context, const PruningPath& path, const Fold& fold,
                     const Feedback& feedback) {
    const Prunable prunable = grow_prunable(context, path.recipe, fold.train, feedback);
    const ClassTree& tree = prunable.grown.tree;
    const NodeErrors held_out = held_out_errors(tree, context.features.data().cells, fold.test);
    // The weakest links were measured on all the rows, and a tree on fewer saves fewer errors.
    const auto train_rows = static_cast<double>(fold.train.size());
    const double scale = path.recipe.pruning == Pruning::cost_complexity
                             ? train_rows / (train_rows + static_cast<double>(fold.test.size()))
                             : 1;
    SizeCurve curve;
    for (const double charge : path.errors_per_rule) {
        curve.push_back(score_subtree(
            tree.shape, prunable.leaves({scale * charge, path.recipe.goal.max_rules}), held_out));
    }
    return curve;
}

// The errors of one round over all the rows, and the rules of all the folds together.
SizeCurve combined(std::span<const SizeCurve> by_fold, TuningPlan plan) {
    SizeCurve total(by_fold.front().size());
    for (std::size_t strength = 0; strength < total.size(); ++strength) {
        for (const SizeCurve& curve : by_fold)
            total[strength] = {total[strength].rules + curve[strength].rules,
                               total[strength].errors + curve[strength].errors};
        total[strength].errors /= static_cast<double>(plan.rounds);
    }
    return total;
}

// The errors that a tree must save to be worth twice the rules: enough to matter, or to rise above noise.
double errors_per_doubling(std::span<const SizeCurve> curves, std::size_t rows) {
    constexpr double share_that_matters = 0.0075;
    auto fewest = static_cast<double>(rows);
    for (const SizeCurve& curve : curves) {
        for (const SubtreeScore& score : curve) fewest = std::min(fewest, score.errors);
    }
    return std::min(share_that_matters * static_cast<double>(rows), std::sqrt(fewest));
}

Choice best_of(std::span<const SizeCurve> curves, std::size_t rows) {
    const double charge = errors_per_doubling(curves, rows);
    const auto loss = [charge](const SubtreeScore& score) {
        return std::pair(score.errors + charge * std::log2(score.rules), score.rules);
    };
    Choice best;
    for (std::size_t path = 0; path < curves.size(); ++path) {
        for (std::size_t strength = 0; strength < curves[path].size(); ++strength) {
            if (loss(curves[path][strength]) < loss(curves[best.path][best.strength]))
                best = {path, strength};
        }
    }
    return best;
}

}  // namespace

TuningPlan tuning_plan(std::size_t rows) {
    return {std::min<std::size_t>(rows, rows > 8'000 ? 3 : 10), rows > 2'000 ? 1U : 3U};
}

Choice choose_by_cross_validation(const TrainingContext& context, std::span<const PruningPath> paths,
                                  Rows rows, const Feedback& feedback) {
    const TuningPlan plan = tuning_plan(rows.size());
    std::vector<Folds> rounds;
    for (std::uint64_t round = 0; round < plan.rounds; ++round)
        rounds.emplace_back(context.features.data().cells.target, rows, plan.folds,
                            context.seed + (round << 32));

    std::vector<SizeCurve> curves(paths.size());
    tbb::parallel_for(std::size_t{0}, paths.size(), [&](std::size_t path) {
        std::vector<SizeCurve> by_fold(plan.rounds * plan.folds);
        tbb::parallel_for(std::size_t{0}, by_fold.size(), [&](std::size_t i) {
            by_fold[i] = score_fold(context, paths[path], rounds[i / plan.folds][i % plan.folds], feedback);
        });
        curves[path] = combined(by_fold, plan);
    });

    Choice choice = best_of(curves, rows.size());
    for (const SubtreeScore& score : curves[choice.path])
        choice.accuracies.push_back(1 - score.errors / static_cast<double>(rows.size()));
    return choice;
}

}  // namespace id3
