#include "learn/tune/tuner.hpp"

#include <tbb/parallel_for.h>

#include <atomic>

#include "evaluate/folds.hpp"

namespace id3 {

FoldScheme fold_scheme_for(std::size_t rows, const Loss& loss) {
    // The noise of a validation score falls with the rows, so a larger table needs fewer folds and repeats.
    constexpr std::size_t max_rows_for_ten_folds = 8'000;
    constexpr std::size_t max_rows_for_repeats = 2'000;
    return {
        .folds = std::min<std::size_t>({rows, loss.max_folds(), rows > max_rows_for_ten_folds ? 3U : 10U}),
        .repeats = rows > max_rows_for_repeats ? 1U : 3U};
}

bool is_better_size(const SubtreeScore& score, const SubtreeScore& than, double penalty) {
    const auto loss = [penalty](const SubtreeScore& of) { return of.errors + penalty * std::log2(of.rules); };
    return is_fewer(loss(score), loss(than)) ||
           (!is_fewer(loss(than), loss(score)) && score.rules < than.rules);
}

std::size_t best_strength(const SizeCurve& curve, double penalty) {
    std::size_t best = 0;
    for (std::size_t strength = 1; strength < curve.size(); ++strength) {
        if (is_better_size(curve[strength], curve[best], penalty)) best = strength;
    }
    return best;
}

void SizeTable::add(const Tuning::Size& trial) {
    const auto size_of = [](const Tuning::Size& each) { return std::pair(each.conditions, each.rules); };
    const auto place = std::ranges::lower_bound(sizes, size_of(trial), {}, size_of);
    if (place == sizes.end() || size_of(*place) != size_of(trial)) {
        sizes.insert(place, trial);
    } else if (trial.chosen) {
        *place = trial;
    }
}

namespace {

constexpr std::size_t hold_out_one_in = 3;

}  // namespace

LeafMarks Prunable::leaves(const Loss& loss, const PruneGoal& goal) const {
    return errors.as_leaf.empty() ? LeafMarks(grown.tree.shape.size()) : loss.prune(grown.tree, errors, goal);
}

Prunable grow_prunable(const TrainingContext& context, const Hyperparameters& parameters,
                       const Selection& rows, const Feedback& feedback) {
    const bool reduces_error = parameters.pruning == Pruning::reduced_error;
    if (reduces_error && context.validation == nullptr && rows.size() >= hold_out_one_in) {
        // The last fold has the latest rows, or else is never the larger.
        const Folds folds(rows, hold_out_one_in, context.seed);
        const Fold fold = folds[folds.size() - 1];
        GrownTree grown =
            grow_tree(context.features, fold.train, parameters.grow, context.objective, feedback);
        feedback.advance(fold.test.rows().size());
        NodeErrors errors = context.loss.held_out(grown.tree, fold.test);
        return {std::move(grown), std::move(errors)};
    }

    Prunable result{parameters.search
                        ? searched_tree(context, rows, parameters.grow, *parameters.search)
                        : grow_tree(context.features, rows, parameters.grow, context.objective, feedback),
                    {}};
    if (parameters.search) feedback.advance(rows.rows().size());
    const FittedTree& tree = result.grown.tree;
    if (reduces_error && context.validation != nullptr) {
        result.errors = context.loss.held_out(tree, Selection(*context.validation));
    } else if (parameters.pruning == Pruning::pessimistic) {
        result.errors = context.loss.pessimistic(tree);
    } else if (parameters.pruning != Pruning::none || parameters.goal.max_rules) {
        result.errors = context.loss.training(tree);
    }
    return result;
}

namespace {

SizeCurve score_fold(const TrainingContext& context, const PruningPath& path, const Prunable& prunable,
                     const Fold& fold, std::size_t all_rows) {
    const Loss::SubtreeScorer scorer = context.loss.scorer(prunable.grown.tree, fold.test);
    // The weakest links were measured on all the rows, and a tree on fewer saves fewer errors.
    const double scale = path.parameters.pruning == Pruning::cost_complexity
                             ? static_cast<double>(fold.train.size()) / static_cast<double>(all_rows)
                             : 1;
    SizeCurve curve;
    curve.reserve(path.errors_per_rule.size());
    for (const double penalty : path.errors_per_rule)
        curve.push_back(
            scorer(prunable.leaves(context.loss, {scale * penalty, path.parameters.goal.max_rules})));
    return curve;
}

// The errors as if each row had been tested once, and the rules of all the folds together.
SizeCurve combined(std::span<const SizeCurve> by_fold, double tests_per_row) {
    SizeCurve total(by_fold.front().size());
    for (std::size_t strength = 0; strength < total.size(); ++strength) {
        for (const SizeCurve& curve : by_fold)
            total[strength] = {total[strength].rules + curve[strength].rules,
                               total[strength].errors + curve[strength].errors};
        total[strength].errors /= tests_per_row;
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

TuningResult Tuner::choose(std::span<const PruningPath> paths) {
    score_new_paths(paths);
    TuningResult choice{.strengths = {}};
    for (const PruningPath& path : paths)
        choice.curves.push_back(std::ranges::find(scored_, path, &ScoredPath::path)->curve);

    const double penalty = context_.loss.doubling_penalty(fewest_errors(choice.curves), rows_.size());
    SizeCurve bests;
    for (const SizeCurve& curve : choice.curves) {
        std::size_t best = best_strength(curve, penalty);
        // Strengths that score alike gave the folds the same trees, but the final tree may have a chance
        // branch to lose.
        while (paths[bests.size()].prefers_stronger && best + 1 < curve.size() &&
               curve[best + 1] == curve[best])
            ++best;
        choice.strengths.push_back(best);
        bests.push_back(curve[best]);
    }
    choice.path = best_strength(bests, penalty);
    choice.doubling_penalty = penalty;
    return choice;
}

void Tuner::make_folds() {
    const auto seed_of = [&](std::uint64_t repeat) {
        return context_.seed + ((scheme_.first_repeat + repeat) << 32);
    };
    if (scheme_.tries_one_fold && !only_fold_)
        only_fold_ = split_off(rows_, 1 / static_cast<double>(scheme_.folds), seed_of(0));
    if (only_fold_ && only_fold_->test.size() > 0) return;
    scheme_.tries_one_fold = false;  // the groups are too few to spare a share of them
    // Repeats would cut the times into the same periods.
    if (!rows_.cells().times.empty()) scheme_.repeats = 1;
    while (repeats_.size() < scheme_.repeats)
        repeats_.emplace_back(rows_, std::max<std::size_t>(scheme_.folds, 2), seed_of(repeats_.size()));
    scheme_.folds = repeats_.front().size();
}

void Tuner::score_new_paths(std::span<const PruningPath> paths) {
    std::vector<PruningPath> fresh;
    for (const PruningPath& path : paths) {
        if (std::ranges::find(scored_, path, &ScoredPath::path) == scored_.end()) fresh.push_back(path);
    }
    if (fresh.empty()) return;

    make_folds();
    const std::size_t trees = fresh.size() * scheme_.repeats * scheme_.folds_tried();
    const std::size_t rows = rows_.rows().size();
    const bool goes_forward = !repeats_.empty() && repeats_.front().goes_forward();
    feedback_.begin_stage("tuning", trees * (goes_forward ? rows / 2 : rows - rows / scheme_.folds));

    std::vector<std::vector<ScoredPath>> by_path(fresh.size());
    tbb::parallel_for(std::size_t{0}, fresh.size(), [&](std::size_t i) { by_path[i] = score(fresh[i]); });
    for (const auto& variants : by_path) scored_.insert(scored_.end(), variants.begin(), variants.end());
}

std::vector<Tuner::ScoredPath> Tuner::score(const PruningPath& path) const {
    std::vector<ScoredPath> variants{{path, {}}};
    // A tree that is not to be pruned lacks the errors by which max_rules would cut it.
    if (path.parameters.goal.max_rules != max_rules_ && path.parameters.pruning != Pruning::none) {
        variants.push_back({path, {}});
        variants.back().path.parameters.goal.max_rules = max_rules_;
    }

    const std::size_t folds = scheme_.repeats * scheme_.folds_tried();
    std::vector<std::vector<SizeCurve>> by_variant(variants.size(), std::vector<SizeCurve>(folds));
    std::atomic<std::size_t> tested = 0;
    tbb::parallel_for(std::size_t{0}, folds, [&](std::size_t i) {
        const Fold fold =
            scheme_.tries_one_fold ? only_fold_.value() : repeats_[i / scheme_.folds][i % scheme_.folds];
        tested += fold.test.size();
        const Prunable prunable = grow_prunable(context_, path.parameters, fold.train, feedback_);
        for (std::size_t variant = 0; variant < variants.size(); ++variant)
            by_variant[variant][i] =
                score_fold(context_, variants[variant].path, prunable, fold, rows_.size());
    });
    for (std::size_t variant = 0; variant < variants.size(); ++variant)
        variants[variant].curve =
            combined(by_variant[variant], static_cast<double>(tested) / static_cast<double>(rows_.size()));
    return variants;
}

}  // namespace id3
