#include "learn/tree/tune.hpp"

#include <tbb/parallel_for.h>

#include "evaluate/draw.hpp"

namespace id3 {
namespace {

SizeCurve score_fold(const TrainingContext& context, const PruningPath& path, const Prunable& prunable,
                     const Fold& fold) {
    const Loss::Judge judge = context.loss.judge(prunable.grown.tree, fold.test);
    // The weakest links were measured on all the rows, and a tree on fewer saves fewer errors.
    const auto train_rows = static_cast<double>(fold.train.size());
    const double scale = path.recipe.pruning == Pruning::cost_complexity
                             ? train_rows / (train_rows + static_cast<double>(fold.test.size()))
                             : 1;
    SizeCurve curve;
    curve.reserve(path.errors_per_rule.size());
    for (const double charge : path.errors_per_rule)
        curve.push_back(judge(prunable.leaves(context.loss, {scale * charge, path.recipe.goal.max_rules})));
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
        if (plan.tries_one_fold) total[strength].errors *= static_cast<double>(plan.folds);
    }
    return total;
}

double fewest_errors(std::span<const SizeCurve> curves) {
    double fewest = curves.front().front().errors;
    for (const SizeCurve& curve : curves) {
        for (const SubtreeScore& score : curve) fewest = std::min(fewest, score.errors);
    }
    return fewest;
}

}  // namespace

Choice Tuner::choose(std::span<const PruningPath> paths) {
    score_new_paths(paths);
    Choice choice{.strengths = {}};
    for (const PruningPath& path : paths)
        choice.curves.push_back(std::ranges::find(scored_, path, &ScoredPath::path)->curve);

    const double charge = context_.loss.worth_of_doubling(fewest_errors(choice.curves), rows_.size());
    SizeCurve bests;
    for (const SizeCurve& curve : choice.curves) {
        std::size_t best = best_strength(curve, charge);
        // The folds' trees are then the same, but that of all the rows may have a lucky branch to lose.
        while (paths[bests.size()].leans_to_strong && best + 1 < curve.size() &&
               curve[best + 1] == curve[best])
            ++best;
        choice.strengths.push_back(best);
        bests.push_back(curve[best]);
    }
    choice.path = best_strength(bests, charge);
    choice.worth_of_doubling = charge;
    return choice;
}

void Tuner::deal_folds() {
    const auto seed_of = [&](std::uint64_t round) {
        return context_.seed + ((plan_.first_round + round) << 32);
    };
    if (plan_.tries_one_fold) {
        if (!only_fold_) only_fold_ = draw_in_proportion(rows_, rows_.size() / plan_.folds, seed_of(0));
        return;
    }
    while (rounds_.size() < plan_.rounds) rounds_.emplace_back(rows_, plan_.folds, seed_of(rounds_.size()));
}

void Tuner::score_new_paths(std::span<const PruningPath> paths) {
    std::vector<PruningPath> fresh;
    for (const PruningPath& path : paths) {
        if (std::ranges::find(scored_, path, &ScoredPath::path) == scored_.end()) fresh.push_back(path);
    }
    if (fresh.empty()) return;

    const std::size_t trees = fresh.size() * plan_.rounds * plan_.folds_tried();
    feedback_.begin_stage("tuning", trees * (plan_.folds - 1) * rows_.rows().size() / plan_.folds);
    deal_folds();

    std::vector<std::vector<ScoredPath>> by_path(fresh.size());
    tbb::parallel_for(std::size_t{0}, fresh.size(), [&](std::size_t i) { by_path[i] = score(fresh[i]); });
    for (const auto& variants : by_path) scored_.insert(scored_.end(), variants.begin(), variants.end());
}

std::vector<Tuner::ScoredPath> Tuner::score(const PruningPath& path) const {
    std::vector<ScoredPath> variants{{path, {}}};
    // A tree that is not to be pruned lacks the errors by which a ceiling would cut it.
    if (path.recipe.goal.max_rules != max_rules_ && path.recipe.pruning != Pruning::none) {
        variants.push_back({path, {}});
        variants.back().path.recipe.goal.max_rules = max_rules_;
    }

    const std::size_t folds = plan_.rounds * plan_.folds_tried();
    std::vector<std::vector<SizeCurve>> by_variant(variants.size(), std::vector<SizeCurve>(folds));
    tbb::parallel_for(std::size_t{0}, folds, [&](std::size_t i) {
        const Fold fold = only_fold_ ? *only_fold_ : rounds_[i / plan_.folds][i % plan_.folds];
        const Prunable prunable = grow_prunable(context_, path.recipe, fold.train, feedback_);
        for (std::size_t variant = 0; variant < variants.size(); ++variant)
            by_variant[variant][i] = score_fold(context_, variants[variant].path, prunable, fold);
    });
    for (std::size_t variant = 0; variant < variants.size(); ++variant)
        variants[variant].curve = combined(by_variant[variant], plan_);
    return variants;
}

}  // namespace id3
