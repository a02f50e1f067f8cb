#include "learn/tune.hpp"

#include <tbb/parallel_for.h>

#include <cmath>

#include "evaluate/folds.hpp"

namespace id3 {
namespace {

using Curve = std::vector<SubtreeScore>;  // by rung

Curve score_fold(const Workshop& workshop, const Ladder& ladder, const Fold& fold, const Feedback& feedback) {
    const Prunable prunable = grow_prunable(workshop, ladder.recipe, fold.train, feedback);
    const Tree& tree = prunable.grown.tree;
    const NodeErrors held_out = held_out_errors(tree, workshop.features.data().cells, fold.test);
    Curve curve;
    for (const double charge : ladder.errors_per_rule) {
        curve.push_back(
            score_subtree(tree, prunable.leaves({charge, ladder.recipe.goal.max_rules}), held_out));
    }
    return curve;
}

}  // namespace

std::size_t tuning_folds(std::size_t rows) {
    return std::min<std::size_t>(rows, rows > 8'000 ? 3 : 10);
}

Choice choose_by_cross_validation(const Workshop& workshop, std::span<const Ladder> ladders, Rows rows,
                                  const Feedback& feedback) {
    const Folds folds(workshop.features.data().cells.target, rows, tuning_folds(rows.size()), workshop.seed);
    std::vector<Curve> by_fold(ladders.size() * folds.size());
    tbb::parallel_for(std::size_t{0}, by_fold.size(), [&](std::size_t job) {
        by_fold[job] = score_fold(workshop, ladders[job / folds.size()], folds[job % folds.size()], feedback);
    });
    std::vector<Curve> totals(ladders.size());
    for (std::size_t job = 0; job < by_fold.size(); ++job) {
        Curve& total = totals[job / folds.size()];
        total.resize(by_fold[job].size());
        for (std::size_t rung = 0; rung < total.size(); ++rung) {
            total[rung].rules += by_fold[job][rung].rules;
            total[rung].errors += by_fold[job][rung].errors;
        }
    }
    Choice choice{0, 0, folds.size(), {}};
    for (std::size_t ladder = 0; ladder < totals.size(); ++ladder) {
        for (std::size_t rung = 0; rung < totals[ladder].size(); ++rung) {
            const SubtreeScore& a = totals[ladder][rung];
            const SubtreeScore& b = totals[choice.ladder][choice.rung];
            if (std::pair(a.errors, a.rules) < std::pair(b.errors, b.rules))
                choice = {ladder, rung, folds.size(), {}};
        }
    }
    for (const SubtreeScore& score : totals[choice.ladder])
        choice.accuracies.push_back(1 - score.errors / static_cast<double>(rows.size()));
    return choice;
}

}  // namespace id3
