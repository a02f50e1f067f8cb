#include "learn/points/card_model.hpp"

#include "model/total_bands.hpp"
#include "table/limits.hpp"
#include "text/message.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

std::vector<Buffer<RowId>> rows_by_band(const Scorecard& card, std::span<const double> totals,
                                        const Selection& rows) {
    std::vector<Buffer<RowId>> by_band(card.size());
    by_band[overall_answer].assign(rows.rows().begin(), rows.rows().end());
    for (const RowId row : rows.rows()) by_band[card.band_of(totals[row])].push_back(row);
    return by_band;
}

NumberAnswer answer_of_band(const Scorecard& card, std::span<const double> totals, const Selection& rows,
                            Rows band) {
    NumberAnswer answer = mean_answer(spread_of_target(rows, band));
    // Halves cannot overflow.
    const Spread errors = spread_of(rows, band, [&](RowId row) {
        return rows.cells().target.numbers[row] / 2 - card.amount_of(totals[row]) / 2;
    });
    answer.rmse = rounded_error(std::min(2 * std::hypot(errors.mean, errors.sd), 1e308));
    return answer;
}

}  // namespace

Buffer<double> totals_of(std::span<const Premise> premises, const Points& points, const Selection& rows) {
    Buffer<double> totals(rows.cells().rows, points.base);
    for (std::size_t rule = 0; rule < premises.size(); ++rule) {
        if (points.by_rule[rule] == 0) continue;
        for (const RowId row : rows_meeting(premises[rule], rows.cells(), rows.rows()))
            totals[row] += points.by_rule[rule];
    }
    return totals;
}

LogisticCurve fit_curve(std::span<const double> totals, double divisor, const Selection& rows,
                        ClassId positive) {
    std::map<double, std::array<double, 2>> weights;  // by total: of the other rows, and of the positive ones
    std::array<double, 2> all{};
    for (const RowId row : rows.rows()) {
        const std::size_t side = rows.class_of(row) == positive ? 1 : 0;
        weights[totals[row]].at(side) += rows.scaled_weight(row);
        all.at(side) += rows.scaled_weight(row);
    }
    const Spread spread = spread_of(rows, rows.rows(), [&](RowId row) { return totals[row]; });
    const auto positives_in = [&](const std::array<double, 2>& own) {
        return own[0] / (all[0] + 2) + own[1] * (all[1] + 1) / (all[1] + 2);
    };
    double level = std::log(positives_in(all) / (all[0] + all[1] - positives_in(all)));
    if (spread.sd == 0 && all[0] > 0 && all[1] > 0) level = std::log(all[1] / all[0]);
    double slope = 0;  // for a standard deviation of the total, and `level` is at its mean
    constexpr int newton_steps = 50;
    for (int step = 0; step < newton_steps && spread.sd > 0; ++step) {
        std::array<double, 2> gradient{};
        std::array<double, 3> curvature{1e-9, 0, 1e-9};
        for (const auto& [total, own] : weights) {
            const double x = spread.standardised(total);
            const double chance = 1 / (1 + std::exp(-level - slope * x));
            const double surplus = positives_in(own) - (own[0] + own[1]) * chance;
            const double variance = (own[0] + own[1]) * chance * (1 - chance);
            gradient = {gradient[0] + surplus, gradient[1] + surplus * x};
            curvature = {curvature[0] + variance, curvature[1] + variance * x,
                         curvature[2] + variance * x * x};
        }
        const double determinant = curvature[0] * curvature[2] - curvature[1] * curvature[1];
        if (!(determinant > 0)) break;
        const double more_level = (curvature[2] * gradient[0] - curvature[1] * gradient[1]) / determinant;
        const double more_slope = (curvature[0] * gradient[1] - curvature[1] * gradient[0]) / determinant;
        // A long step can overshoot far, so none moves the mean by 1 in log-odds, or an extreme total by 5.
        const double farthest =
            std::max(-spread.standardised(spread.extent.least), spread.standardised(spread.extent.most));
        const double damping = 1 + std::max(std::abs(more_level), std::abs(more_slope) * farthest / 4);
        level += more_level / damping;
        slope += more_slope / damping;
    }
    const double for_a_point = spread.sd > 0 ? rounded_to_digits(slope / spread.sd * divisor, 4) : 0;
    return {positive, std::round(1000 * (level - for_a_point * spread.mean / divisor)) / 1000 + 0.0,
            for_a_point};
}

RuleSet scorecard_model(const Schema& schema, std::vector<Premise> premises, const Points& points,
                        const Selection& rows, const Objective& objective, const Constraints& constraints) {
    if (!points.add_up_exactly())
        throw data_error("the points for {} have too many digits to add up exactly; give it another unit",
                         in_quotes(schema.target.name));
    const Buffer<double> totals = totals_of(premises, points, rows);
    RuleSet model{.schema = schema, .constraints = constraints};
    if (schema.target.is_numeric()) {
        std::map<double, double> weights;
        for (const RowId row : rows.rows()) weights[totals[row]] += rows.scaled_weight(row);
        model.shape = Scorecard(std::move(premises), points, cuts_near_deciles(weights));
        model.answers = Answers(Leaves::mean);
        for (const Buffer<RowId>& band : rows_by_band(model.shape.card(), totals, rows))
            model.answers.add(answer_of_band(model.shape.card(), totals, rows, band));
        return model;
    }
    if (!points.suits_classes(schema.target.values.size()))
        throw data_error(
            "these points have too many totals: for a class there may be {}, all within {:g} of 0; use "
            "smaller whole numbers",
            with_commas(limits::class_totals), limits::class_points);
    model.shape = Scorecard(std::move(premises), points);
    model.curve = fit_curve(totals, points.divisor(), rows, objective.positive.value());
    model.answers = Answers(objective);
    for (const Buffer<RowId>& band : rows_by_band(model.shape.card(), totals, rows))
        add_answer_by_curve(model, count_classes(rows, band));
    return model;
}

}  // namespace id3
