#include "evaluate/regression_metrics.hpp"

#include <cmath>

namespace id3 {

void RegressionMetrics::Sums::add(long double value, long double origin, long double weight) {
    const long double difference = value - origin;
    plain += weight * difference;
    absolute += weight * std::abs(difference);
    squared += weight * difference * difference;
}

void RegressionMetrics::Sums::add(const Sums& more) {
    plain += more.plain;
    absolute += more.absolute;
    squared += more.squared;
}

RegressionMetrics RegressionMetrics::without_scatter() {
    RegressionMetrics metrics;
    metrics.scatter_.reset();
    return metrics;
}

void RegressionMetrics::add(const RegressionMetrics& more) {
    if (rows_ == 0) first_actual_ = more.first_actual_;
    const long double shift = static_cast<long double>(more.first_actual_) - first_actual_;
    actuals_.plain += more.actuals_.plain + shift * more.weight_;
    actuals_.squared += more.actuals_.squared + shift * (2 * more.actuals_.plain + shift * more.weight_);
    rows_ += more.rows_;
    weight_ += more.weight_;
    model_.add(more.model_);
    baseline_.add(more.baseline_);
    if (scatter_) scatter_->add(more.scatter_.value());
}

void RegressionMetrics::record(double actual, double estimate, double training_mean, Amount amount) {
    if (rows_ == 0) first_actual_ = actual;
    rows_ += amount.rows;
    weight_ += amount.weight;
    actuals_.add(actual, first_actual_, amount.weight);
    model_.add(actual, estimate, amount.weight);
    baseline_.add(actual, training_mean, amount.weight);
    if (scatter_) scatter_->record(actual, estimate, amount.rows);
}

Errors RegressionMetrics::errors_of(const Sums& misses) const {
    Errors errors{.rmse = static_cast<double>(std::sqrt(misses.squared / weight_)),
                  .mae = static_cast<double>(misses.absolute / weight_)};
    const long double variation = actuals_.squared - actuals_.plain * actuals_.plain / weight_;
    if (variation > 0) errors.r2 = static_cast<double>(1 - misses.squared / variation);
    return errors;
}

}  // namespace id3
