#include "evaluate/regression_metrics.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "evaluate/by_rule.hpp"
#include "text/wide_numbers.hpp"

namespace id3 {

void ScatterGrid::record(double actual, double estimate, std::size_t rows) {
    if (!std::isfinite(estimate)) return;
    cover({std::min(actual, estimate), std::max(actual, estimate)});
    count({actual, estimate, rows});
}

void ScatterGrid::add(const ScatterGrid& more) {
    cover(more.extent_);
    for (const auto& [place, square] : more.squares_) count(square);
}

Metrics::Scatter ScatterGrid::scatter() const {
    std::vector<Square> all;
    all.reserve(squares_.size());
    for (const auto& [place, square] : squares_) all.push_back(square);
    std::ranges::sort(all, {},
                      [](const Square& square) { return std::pair(square.actual, square.estimate); });
    return {side_, std::move(all)};
}

// A square lies wholly within one of any larger side, so its middle can stand for its rows.
void ScatterGrid::cover(Extent more) {
    if (more.least >= extent_.least && more.most <= extent_.most) return;
    extent_.include(more.least);
    extent_.include(more.most);
    const double side_before = side_;
    constexpr double most_steps_from_zero = 0x1p40;
    const double farthest = std::max(-extent_.least, extent_.most);
    while (farthest / side_ > most_steps_from_zero ||
           step_of(extent_.most) - step_of(extent_.least) >= most_across)
        side_ *= 2;
    if (side_ == side_before) return;
    for (const auto& [place, square] : std::exchange(squares_, {})) count(square);
}

void ScatterGrid::count(const Square& square) {
    const auto wrapped = [](std::int64_t step) { return (step % most_across + most_across) % most_across; };
    const auto middle = [&](std::int64_t step) { return (static_cast<double>(step) + 0.5) * side_; };
    const std::int64_t across = step_of(square.actual);
    const std::int64_t up = step_of(square.estimate);
    Square& own = squares_[wrapped(across) * most_across + wrapped(up)];
    own = {middle(across), middle(up), own.rows + square.rows};
}

std::int64_t ScatterGrid::step_of(double number) const {
    return static_cast<std::int64_t>(std::floor(number / side_));
}

void RegressionTotals::Sums::add(WideFloat value, WideFloat origin, WideFloat weight) {
    const WideFloat difference = value - origin;
    plain += weight * difference;
    absolute += weight * std::abs(difference);
    squared += weight * difference * difference;
}

void RegressionTotals::Sums::add(const Sums& more) {
    plain += more.plain;
    absolute += more.absolute;
    squared += more.squared;
}

RegressionTotals::RegressionTotals(WithScatter with_scatter) {
    if (with_scatter == WithScatter::yes) scatter_.emplace();
}

void RegressionTotals::record(double actual, double estimate, double training_mean, Amount amount) {
    if (rows_ == 0) first_actual_ = actual;
    rows_ += amount.rows;
    weight_ += amount.weight;
    actuals_.add(actual, first_actual_, amount.weight);
    errors_.add(actual, estimate, amount.weight);
    baseline_errors_.add(actual, training_mean, amount.weight);
    if (scatter_) scatter_->record(actual, estimate, amount.rows);
}

void RegressionTotals::add(const RegressionTotals& more) {
    if (rows_ == 0) first_actual_ = more.first_actual_;
    const WideFloat shift = static_cast<WideFloat>(more.first_actual_) - first_actual_;
    actuals_.plain += more.actuals_.plain + shift * more.weight_;
    actuals_.squared += more.actuals_.squared + shift * (2 * more.actuals_.plain + shift * more.weight_);
    rows_ += more.rows_;
    weight_ += more.weight_;
    errors_.add(more.errors_);
    baseline_errors_.add(more.baseline_errors_);
    if (scatter_) scatter_->add(more.scatter_.value());
}

Metrics RegressionTotals::metrics() const {
    if (rows_ == 0) return {};
    return {.rows = rows_,
            .weight = static_cast<double>(weight_),
            .rmse = rmse_of(errors_),
            .mae = static_cast<double>(errors_.absolute / weight_),
            .r2 = r2_of(errors_),
            .mean = mean(),
            .scatter = scatter_ ? std::optional(scatter_->scatter()) : std::nullopt,
            .baseline_rmse = rmse_of(baseline_errors_),
            .baseline_mae = static_cast<double>(baseline_errors_.absolute / weight_),
            .baseline_r2 = r2_of(baseline_errors_),
            .expected_mean = static_cast<double>(mean() - errors_.plain / weight_)};
}

Metrics::ByRule RegressionTotals::as_one_rule() const {
    if (rows_ == 0) return {};
    return {.rows = rows_, .weight = static_cast<double>(weight_), .mean = mean(), .rmse = rmse_of(errors_)};
}

double RegressionTotals::mean() const {
    return static_cast<double>(first_actual_ + actuals_.plain / weight_);
}

double RegressionTotals::rmse_of(const Sums& errors) const {
    return static_cast<double>(std::sqrt(errors.squared / weight_));
}

std::optional<double> RegressionTotals::r2_of(const Sums& errors) const {
    const WideFloat variation = actuals_.squared - actuals_.plain * actuals_.plain / weight_;
    return variation > 0 ? std::optional(static_cast<double>(1 - errors.squared / variation)) : std::nullopt;
}

RegressionEvaluator::RegressionEvaluator(const RuleSet& model, WithScatter with_scatter)
    : model_(model),
      all_(with_scatter),
      by_answer_(model.is_sum() ? 0 : model.shape.size(), RegressionTotals(WithScatter::no)) {}

void RegressionEvaluator::record(const Cells& cells, std::span<const AnswerId> answers) {
    is_weighted_ = is_weighted_ || !cells.weights.empty();
    const double training_mean = model_.training_mean();
    for (std::size_t row = 0; row < cells.rows; ++row) {
        const double actual = cells.target.numbers[row];
        if (std::isnan(actual)) continue;
        const double estimate = model_.estimate(answers[row], cells, row);
        all_.record(actual, estimate, training_mean, cells.amount_of(row));
        if (!by_answer_.empty())
            by_answer_[answers[row]].record(actual, estimate, training_mean, cells.amount_of(row));
    }
}

Metrics RegressionEvaluator::metrics() const {
    Metrics metrics = all_.metrics();
    metrics.weighted = is_weighted_;
    if (!by_answer_.empty())
        add_by_rule(metrics, model_.shape, by_answer_,
                    [](AnswerId /*answer*/, const RegressionTotals& totals) { return totals.as_one_rule(); });
    return metrics;
}

}  // namespace id3
