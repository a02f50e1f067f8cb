#include "learn/tree/tune.hpp"

#include <tbb/parallel_for.h>

#include <cmath>

namespace id3 {
namespace {

SizeCurve score_fold(const TrainingContext& context, const PruningPath& path, const Prunable& prunable,
                     const Fold& fold) {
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

Choice Tuner::choose(std::span<const PruningPath> paths) {
    score_new_paths(paths);
    std::vector<SizeCurve> curves;
    curves.reserve(paths.size());
    for (const PruningPath& path : paths)
        curves.push_back(std::ranges::find(scored_, path, &ScoredPath::path)->curve);

    Choice choice = best_of(curves, rows_.size());
    for (const SubtreeScore& score : curves[choice.path])
        choice.accuracies.push_back(1 - score.errors / static_cast<double>(rows_.size()));
    return choice;
}

void Tuner::score_new_paths(std::span<const PruningPath> paths) {
    std::vector<PruningPath> fresh;
    for (const PruningPath& path : paths) {
        if (std::ranges::find(scored_, path, &ScoredPath::path) == scored_.end()) fresh.push_back(path);
    }
    if (fresh.empty()) return;

    const TuningPlan plan = tuning_plan(rows_.size());
    feedback_.begin_stage("tuning", fresh.size() * plan.rounds * (plan.folds - 1) * rows_.size());
    std::vector<Folds> rounds;
    for (std::uint64_t round = 0; round < plan.rounds; ++round)
        rounds.emplace_back(context_.features.data().cells.target, rows_, plan.folds,
                            context_.seed + (round << 32));

    std::vector<std::vector<ScoredPath>> by_path(fresh.size());
    tbb::parallel_for(std::size_t{0}, fresh.size(),
                      [&](std::size_t i) { by_path[i] = score(fresh[i], rounds); });
    for (const auto& variants : by_path) scored_.insert(scored_.end(), variants.begin(), variants.end());
}

std::vector<Tuner::ScoredPath> Tuner::score(const PruningPath& path, std::span<const Folds> rounds) const {
    std::vector<ScoredPath> variants{{path, {}}};
    // A tree that is not to be pruned lacks the errors by which a ceiling would cut it.
    if (path.recipe.goal.max_rules != max_rules_ && path.recipe.pruning != Pruning::none) {
        variants.push_back({path, {}});
        variants.back().path.recipe.goal.max_rules = max_rules_;
    }

    const TuningPlan plan = tuning_plan(rows_.size());
    const std::size_t folds = plan.rounds * plan.folds;
    std::vector<std::vector<SizeCurve>> by_variant(variants.size(), std::vector<SizeCurve>(folds));
    tbb::parallel_for(std::size_t{0}, folds, [&](std::size_t i) {
        const Fold fold = rounds[i / plan.folds][i % plan.folds];
        const Prunable prunable = grow_prunable(context_, path.recipe, fold.train, feedback_);
        for (std::size_t variant = 0; variant < variants.size(); ++variant)
            by_variant[variant][i] = score_fold(context_, variants[variant].path, prunable, fold);
    });
    for (std::size_t variant = 0; variant < variants.size(); ++variant)
        variants[variant].curve = combined(by_variant[variant], plan);
    return variants;
}

}  // namespace id3
