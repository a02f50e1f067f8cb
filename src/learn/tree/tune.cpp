#include "learn/tree/tune.hpp"

#include <tbb/parallel_for.h>

#include <cmath>

#include "evaluate/folds.hpp"

namespace id3 {
namespace {

using SizeCurve = std::vector<SubtreeScore>;  // by rung

SizeCurve score_fold(const Workshop& workshop, const Ladder& ladder, const Fold& fold,
                     const Feedback& feedback) {
    const Prunable prunable = grow_prunable(workshop, ladder.recipe, fold.train, feedback);
    const Tree& tree = prunable.grown.tree;
    const NodeErrors held_out = held_out_errors(tree, workshop.features.data().cells, fold.test);
    // The weakest links were measured on all the rows, and a tree on fewer saves fewer errors.
    const auto train_rows = static_cast<double>(fold.train.size());
    const double scale = ladder.recipe.pruning == Pruning::cost_complexity
                             ? train_rows / (train_rows + static_cast<double>(fold.test.size()))
                             : 1;
    SizeCurve curve;
    for (const double charge : ladder.errors_per_rule) {
        curve.push_back(
            score_subtree(tree, prunable.leaves({scale * charge, ladder.recipe.goal.max_rules}), held_out));
    }
    return curve;
}

// The errors of one round over all the rows, and the rules of all the folds together.
SizeCurve combined(std::span<const SizeCurve> by_fold, TuningPlan plan) {
    SizeCurve total(by_fold.front().size());
    for (std::size_t rung = 0; rung < total.size(); ++rung) {
        for (const SizeCurve& curve : by_fold)
            total[rung] = {total[rung].rules + curve[rung].rules, total[rung].errors + curve[rung].errors};
        total[rung].errors /= static_cast<double>(plan.rounds);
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
    const auto cost = [charge](const SubtreeScore& score) {
        return std::pair(score.errors + charge * std::log2(score.rules), score.rules);
    };
    Choice best;
    for (std::size_t ladder = 0; ladder < curves.size(); ++ladder) {
        for (std::size_t rung = 0; rung < curves[ladder].size(); ++rung) {
            if (cost(curves[ladder][rung]) < cost(curves[best.ladder][best.rung])) best = {ladder, rung};
        }
    }
    return best;
}

}  // namespace

TuningPlan tuning_plan(std::size_t rows) {
    return {std::min<std::size_t>(rows, rows > 8'000 ? 3 : 10), rows > 2'000 ? 1U : 3U};
}

Choice choose_by_cross_validation(const Workshop& workshop, std::span<const Ladder> ladders, Rows rows,
                                  const Feedback& feedback) {
    const TuningPlan plan = tuning_plan(rows.size());
    std::vector<Folds> rounds;
    for (std::uint64_t round = 0; round < plan.rounds; ++round)
        rounds.emplace_back(workshop.features.data().cells.target, rows, plan.folds,
                            workshop.seed + (round << 32));

    std::vector<SizeCurve> curves(ladders.size());
    tbb::parallel_for(std::size_t{0}, ladders.size(), [&](std::size_t ladder) {
        std::vector<SizeCurve> by_fold(plan.rounds * plan.folds);
        tbb::parallel_for(std::size_t{0}, by_fold.size(), [&](std::size_t i) {
            by_fold[i] =
                score_fold(workshop, ladders[ladder], rounds[i / plan.folds][i % plan.folds], feedback);
        });
        curves[ladder] = combined(by_fold, plan);
    });

    Choice choice = best_of(curves, rows.size());
    for (const SubtreeScore& score : curves[choice.ladder])
        choice.accuracies.push_back(1 - score.errors / static_cast<double>(rows.size()));
    return choice;
}

}  // namespace id3
