#include "learn/list/price_path.hpp"

#include <tbb/parallel_for.h>

#include <deque>

#include "evaluate/folds.hpp"
#include "learn/list/list_search.hpp"
#include "learn/prune/class_loss.hpp"
#include "model/answer/class_list.hpp"

namespace id3 {
namespace {

// From so high that no rule pays, down to where the cheapest mistake pays for a rule of one condition.
std::vector<double> prices_for(std::size_t rows, const Loss& loss) {
    constexpr double above_rounding = 1e-6;
    std::vector<double> prices{0.45 *
                               std::max(dynamic_cast<const ClassLoss&>(loss).least_stake(), above_rounding)};
    while (prices.back() < static_cast<double>(rows) / 16) prices.push_back(1.5 * prices.back());
    prices.push_back(static_cast<double>(limits::rows) * limits::cost);
    std::ranges::reverse(prices);
    return prices;
}

// One fold's list, as the price falls.
class FoldSearch {
public:
    FoldSearch(const TrainingContext& context, const Features& features, Fold fold, ListLimits limits,
               std::size_t blends)
        : context_(context), features_(features), fold_(std::move(fold)), limits_(limits), blends_(blends) {
        if (blends > 1) blended_.emplace(features, blended(fold_.train, blends, context.seed));
        if (blended_) limits.min_rows = blended_->share_of(limits.min_rows, fold_.train);
        search_.emplace(blended_ ? blended_->features() : features, blended_ ? blended_->rows() : fold_.train,
                        context.aim, context.loss, limits);
    }

    ClassList list_at(double price) {
        search_->improve(price * static_cast<double>(blends_));
        if (!blended_) return search_->draft().with_answers(fold_.train, context_.aim);
        ListSearch on_real_rows(features_, fold_.train, context_.aim, context_.loss, limits_,
                                search_->draft().as_list());
        on_real_rows.tidy(price);
        return on_real_rows.draft().with_answers(fold_.train, context_.aim);
    }

    [[nodiscard]] double errors_of(const ClassList& trained) const {
        std::vector<AnswerId> given;
        for (const RowId row : fold_.test.rows())
            given.push_back(trained.shape.route(fold_.test.cells(), row));
        return dynamic_cast<const ClassLoss&>(context_.loss).errors_on(fold_.test, given, trained.answers);
    }

private:
    const TrainingContext& context_;
    const Features& features_;
    Fold fold_;
    ListLimits limits_;
    std::size_t blends_;
    std::optional<Excerpt> blended_;
    std::optional<ListSearch> search_;
};

// The first search has all the rows, and is tested on them.
PricedList list_at(double price, std::deque<FoldSearch>& searches) {
    PricedList priced{price};
    std::vector<SubtreeScore> scores(searches.size());
    tbb::parallel_for(std::size_t{0}, searches.size(), [&](std::size_t i) {
        const ClassList trained = searches[i].list_at(price);
        scores[i] = {trained.shape.condition_count() + 1, searches[i].errors_of(trained)};
        if (i == 0) priced.list = trained.shape;
    });
    priced.training_errors = scores.front().errors;
    for (const SubtreeScore& score : std::span(scores).subspan(1))
        priced.validated = {priced.validated.rules + score.rules, priced.validated.errors + score.errors};
    return priced;
}

// Neighbouring prices give like lists, so each borrows from their errors to even out the luck of the folds.
std::size_t best_of(std::span<const PricedList> lists, const Loss& loss, std::size_t rows) {
    const auto errors_at = [&](std::size_t i) {
        return lists[std::min(i, lists.size() - 1)].validated.errors;
    };
    SizeCurve curve;
    for (std::size_t i = 0; i < lists.size(); ++i) {
        const double around = errors_at(i == 0 ? 0 : i - 1) + errors_at(i + 1);
        curve.push_back({lists[i].validated.rules, errors_at(i) / 2 + around / 4});
    }
    const double least = std::ranges::min(curve, {}, &SubtreeScore::errors).errors;
    std::size_t best = best_strength(curve, worth_of_doubling_a_list(loss, least, rows));
    // But no list is chosen over a shorter one that did as well by itself.
    for (std::size_t i = best; i-- > 0;) {
        if (lists[i].validated.rules < lists[best].validated.rules &&
            !is_fewer(errors_at(best), errors_at(i)))
            best = i;
    }
    return best;
}

}  // namespace

PricePath price_path(const TrainingContext& context, const Excerpt& excerpt, ListLimits limits,
                     std::size_t blends, const Feedback& feedback) {
    constexpr std::size_t most_folds = 5;
    const Selection& rows = excerpt.rows();
    PricePath path;
    std::deque<FoldSearch> searches;
    searches.emplace_back(context, excerpt.features(), Fold{rows, rows}, limits, blends);
    if (rows.size() >= least_rows_to_tune_size) {
        const Folds folds(rows, std::min(tuning_plan(rows.size(), context.loss).folds, most_folds),
                          context.seed);
        for (; path.folds < folds.size(); ++path.folds)
            searches.emplace_back(context, excerpt.features(), folds[path.folds], limits, blends);
    }

    const std::vector<double> prices = prices_for(rows.size(), context.loss);
    feedback.begin_stage("searching", prices.size());
    for (const double price : prices) {
        const std::size_t conditions = path.lists.emplace_back(list_at(price, searches)).validated.rules;
        feedback.advance(1);
        path.best = path.folds == 0 ? path.lists.size() - 1 : best_of(path.lists, context.loss, rows.size());
        // The lowest prices take most of the time, and would only lead further into the noise.
        const std::size_t best_conditions = std::max(path.lists[path.best].validated.rules, 4 * path.folds);
        if (path.best + 2 < path.lists.size() && conditions > 4 * best_conditions) break;
    }
    return path;
}

// Half of what a tree must: a list grows by single conditions, and so doubles them sooner. A few folds
// know the AUC of a small table so roughly that it must save more.
double worth_of_doubling_a_list(const Loss& loss, double least, std::size_t rows) {
    const double luck = loss.figure() == Loss::Figure::auc ? least / std::sqrt(rows) : 0;
    return std::max(loss.worth_of_doubling(least, rows), luck) / 2;
}

}  // namespace id3
