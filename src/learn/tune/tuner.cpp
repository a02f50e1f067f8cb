#include "learn/tune/tuner.hpp"

#include <tbb/parallel_for.h>

#include "evaluate/folds.hpp"
#include "learn/tune/chance_test.hpp"

namespace id3 {

// The noise of a validation score falls with the rows, so a larger table needs fewer folds.
std::size_t folds_for_a_smooth_loss(std::size_t rows) {
    constexpr std::size_t max_rows_for_five_folds = 2'000;
    return rows > max_rows_for_five_folds ? 3 : 5;
}

std::size_t folds_for(std::size_t rows, const Loss& loss) {
    constexpr std::size_t max_rows_for_ten_folds = 8'000;
    const std::size_t for_mistakes = rows > max_rows_for_ten_folds ? 3 : 10;
    return std::min(
        {rows, loss.max_folds(), loss.counts_mistakes() ? for_mistakes : folds_for_a_smooth_loss(rows)});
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

LeafMarks Prunable::leaves(const Loss& loss, const Hyperparameters& parameters) const {
    return parameters.prunes() ? loss.prune(grown.tree, errors, parameters.goal)
                               : LeafMarks(grown.tree.shape.size());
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
        return {std::move(grown), std::move(errors), fold.train};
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
    } else if (parameters.prunes()) {
        result.errors = context.loss.training(tree);
    }
    return result;
}

Tuner::Tuner(const TrainingContext& context, const Selection& rows, FoldScheme scheme,
             const Feedback& feedback)
    : context_(context), rows_(rows), feedback_(feedback) {
    if (scheme.tries_one_fold) {
        folds_.push_back(split_off(rows, 1 / static_cast<double>(scheme.folds), context.seed));
        if (folds_.front().test.size() > 0) return;
        folds_.clear();  // the groups are too few to spare a share of them
    }
    const Folds folds(rows, std::max<std::size_t>(scheme.folds, 2), context.seed);
    for (std::size_t index = 0; index < folds.size(); ++index) folds_.push_back(folds[index]);
}

void Tuner::add(std::span<const PruningPath> paths) {
    std::size_t rows = 0;
    for (const Fold& fold : folds_) rows += fold.train.rows().size();
    feedback_.begin_stage("tuning", paths.size() * rows);
    const std::size_t first = paths_.size();
    for (const PruningPath& path : paths) paths_.push_back({path, std::vector<Prunable>(folds_.size())});
    tbb::parallel_for(first, paths_.size(), [&](std::size_t index) {
        ValidatedPath& own = paths_[index];
        tbb::parallel_for(std::size_t{0}, folds_.size(), [&](std::size_t fold) {
            own.by_fold[fold] = grow_prunable(context_, own.path.parameters, folds_[fold].train, feedback_);
        });
        own.curve = curve_of(own);
    });
}

void Tuner::apply_ceilings() {
    applies_ceilings_ = true;
    for (ValidatedPath& own : paths_) own.curve = curve_of(own);
}

Choice Tuner::best() const {
    double fewest = HUGE_VAL;
    for (const ValidatedPath& own : paths_)
        fewest = std::min(fewest, std::ranges::min(own.curve, {}, &SubtreeScore::errors).errors);
    const double penalty = context_.loss.doubling_penalty(fewest, rows_.size());
    std::vector<Choice> bests;
    SizeCurve scores;
    for (const ValidatedPath& own : paths_) {
        bests.push_back({bests.size(), best_strength(own.curve, penalty)});
        scores.push_back(score(bests.back()));
        if (const std::optional<SearchOptions>& search = own.path.parameters.search)
            scores.back().errors -= search->head_start * penalty;
    }
    return bests[best_strength(scores, penalty)];
}

bool Tuner::beats_chance(Choice choice) const {
    const ValidatedPath& path = paths_[choice.path];
    ChanceTest test;
    for (std::size_t fold = 0; fold < folds_.size(); ++fold) {
        const FittedTree tree =
            path.by_fold[fold].grown.tree.cut_back(leaves_of(path, fold, choice.strength));
        const Selection& held_out = folds_[fold].test;
        std::vector<AnswerId> given;
        for (const RowId row : held_out.rows()) given.push_back(tree.shape.route(held_out.cells(), row));
        test.add_fold(held_out, given, tree.answers);
    }
    return test.is_significant();
}

LeafMarks Tuner::leaves_of(const ValidatedPath& path, std::size_t fold, std::size_t strength) const {
    Hyperparameters parameters = path.path.at(strength);
    // The weakest links were measured on all the rows, and a tree on fewer saves fewer errors.
    if (parameters.pruning == Pruning::cost_complexity)
        parameters.goal.errors_per_rule *=
            static_cast<double>(folds_[fold].train.size()) / static_cast<double>(rows_.size());
    return path.by_fold[fold].leaves(context_.loss,
                                     applies_ceilings_ ? parameters : parameters.without_ceilings());
}

SizeCurve Tuner::curve_of(const ValidatedPath& path) const {
    const std::size_t strengths = path.path.errors_per_rule.size();
    std::vector<SizeCurve> by_fold(folds_.size());
    tbb::parallel_for(std::size_t{0}, folds_.size(), [&](std::size_t fold) {
        const Loss::SubtreeScorer scorer =
            context_.loss.scorer(path.by_fold[fold].grown.tree, folds_[fold].test);
        for (std::size_t strength = 0; strength < strengths; ++strength)
            by_fold[fold].push_back(scorer(leaves_of(path, fold, strength)));
    });

    std::size_t tested = 0;
    for (const Fold& fold : folds_) tested += fold.test.size();
    SizeCurve total(strengths);
    for (std::size_t strength = 0; strength < strengths; ++strength) {
        for (const SizeCurve& curve : by_fold)
            total[strength] = {total[strength].rules + curve[strength].rules,
                               total[strength].errors + curve[strength].errors};
        total[strength].errors /= static_cast<double>(tested) / static_cast<double>(rows_.size());
    }
    return total;
}

}  // namespace id3
