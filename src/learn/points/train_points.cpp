#include "learn/points/train_points.hpp"

#include <tbb/parallel_for.h>

#include "evaluate/folds.hpp"
#include "evaluate/sampling.hpp"
#include "learn/points/card_model.hpp"
#include "learn/points/card_size.hpp"
#include "learn/points/fit_points.hpp"
#include "learn/tune/tuner.hpp"

namespace id3 {
namespace {

constexpr std::size_t default_max_rules = 20;

// A large table is searched on a sample, in which the rarer side of the positive class has up to half of the
// rows. Such case-control sampling shifts only the intercept of a logistic regression.
Cells sample_for_points(const Selection& rows, std::optional<ClassId> positive, std::uint64_t seed) {
    const std::size_t columns = std::max<std::size_t>(rows.cells().columns.size(), 1);
    const std::size_t most = std::clamp<std::size_t>(600'000 / columns, 5'000, 30'000);
    if (rows.rows().size() <= most) return rows.copied();
    std::vector<std::size_t> wanted = rows_by_class(rows);
    wanted.resize(std::max<std::size_t>(wanted.size(), positive.value_or(0) + 1));
    const std::size_t positives = positive ? wanted[*positive] : 0;
    const std::size_t others = rows.size() - positives;
    const std::size_t drawn_positives = std::min(positives, most - std::min(others, most / 2));
    for (std::size_t& count : wanted)
        count = (count * (most - drawn_positives) + others - 1) / std::max<std::size_t>(others, 1);
    if (positive) wanted[*positive] = drawn_positives;
    return draw_rows(rows, std::move(wanted), seed).copied();
}

// Single conditions come first, by column, from the column whose points span the most. Within a column they
// follow the order of its numbers, or else of their points, and a missing cell comes last.
Buffer<RowId> in_reading_order(std::vector<Premise>& premises, const Points& points) {
    std::map<ColumnId, double> spans;
    for (std::size_t rule = 0; rule < premises.size(); ++rule) {
        if (premises[rule].size() == 1)
            spans[premises[rule].front().column] += std::abs(points.by_rule[rule]);
    }
    const auto place_of = [&](const Condition& condition) {
        return std::pair(-spans[condition.column], condition.column);
    };
    for (Premise& premise : premises) std::ranges::sort(premise, {}, place_of);
    Buffer<RowId> order = all_rows(premises.size());
    std::ranges::stable_sort(order, {}, [&](RowId rule) {
        const Condition& first = premises[rule].front();
        return std::tuple(premises[rule].size(), place_of(first), first.test == Test::none,
                          first.above.value_or(first.up_to.value_or(0)), points.by_rule[rule]);
    });
    return order;
}

// Scales a least number of rows that is meant for the whole.
std::size_t share_of_least(std::size_t least, const Selection& part, const Selection& whole) {
    return (std::min(least, whole.size() + 1) * part.size() + whole.size() - 1) / whole.size();
}

// Fills in the searched rows, the sizes and the steps.
PointsTraining choose_rules(const Schema& schema, const Selection& rows, std::optional<ClassId> positive,
                            const Constraints& constraints, const TrainOptions& options,
                            const Feedback& feedback) {
    feedback.begin_stage("preparing", 0);
    const Cells sample = sample_for_points(rows, options.min_rows ? std::nullopt : positive, options.seed);
    const Selection all(sample);
    const SearchedTable table(schema, sample, constraints);
    const CardLimits limits{
        .max_rules = options.max_depth == 0 ? 0 : options.max_rules.value_or(default_max_rules),
        .min_rows = options.min_rows ? share_of_least(*options.min_rows, all, rows)
                                     : std::clamp<std::size_t>(all.size() / 200, 5, 30),
        .allows_pairs = options.max_depth != 1};
    const Responses responses(all, positive);
    const Folds folds(all, folds_for_a_smooth_loss(all.size()), options.seed);

    PointsTraining training{.searched_rows = all.size()};
    std::vector<HeldOutDeviance> by_fold(folds.size() > 1 || folds.goes_forward() ? folds.size() : 0);
    feedback.begin_stage("searching", by_fold.size() + 1);
    tbb::parallel_for(std::size_t{0}, by_fold.size() + 1, [&](std::size_t task) {
        // The longest search starts first.
        if (task == 0) {
            training.steps = search_rules(table, all, responses, limits, feedback.stop_token());
        } else {
            const Fold fold = folds[task - 1];
            const Responses own(fold.train, positive);
            // By chance, a fold may have less than its share of a rule's rows.
            CardLimits in_fold = limits;
            in_fold.min_rows = share_of_least(limits.min_rows - limits.min_rows / 6, fold.train, all);
            by_fold[task - 1] = {fold.test,
                                 search_rules(table, fold.train, own, in_fold, feedback.stop_token()), own,
                                 responses, limits.max_conditions()};
        }
        feedback.advance(1);
    });
    HeldOutDeviance held_out;
    for (const HeldOutDeviance& fold : by_fold) held_out.add(fold);
    const std::size_t last_step = by_fold.empty() ? 0 : chosen_step(training.steps, held_out);
    if (!by_fold.empty()) training.sizes = size_table(training.steps, held_out, all, last_step);
    training.sizes.folds = by_fold.size();
    training.steps.resize(last_step + 1);
    const SearchStep& last = training.steps.back();
    training.is_full = last_step > 0 && (last.premises.size() == limits.max_rules ||
                                         last.conditions() == limits.max_conditions());
    return training;
}

}  // namespace

PointsTraining train_points(const Schema& schema, const Selection& rows, const Objective& objective,
                            const Constraints& constraints, const TrainOptions& options,
                            const Feedback& feedback) {
    PointsTraining training = choose_rules(schema, rows, objective.positive, constraints, options, feedback);
    feedback.begin_stage("refitting", 0);
    std::vector<Premise> found = training.steps.back().premises;
    const FittedPoints fitted =
        fit_points(found, {.by_rule = std::vector<std::optional<double>>(found.size())}, rows,
                   objective.positive, constraints);

    std::vector<Premise> premises;
    Points points{.base = fitted.points.base, .decimals = fitted.points.decimals};
    for (const RowId rule : in_reading_order(found, fitted.points)) {
        if (fitted.points.by_rule[rule] == 0) continue;
        premises.push_back(std::move(found[rule]));
        points.by_rule.push_back(fitted.points.by_rule[rule]);
        training.unrounded.push_back(fitted.unrounded[rule]);
    }
    training.model = scorecard_model(schema, std::move(premises), points, rows, objective, constraints);
    return training;
}

}  // namespace id3
