#include "evaluate/regression_metrics.hpp"

#include <cmath>

namespace id3 {

void RegressionMetrics::Sums::add(long double value, long double origin) {
    const long double difference = value - origin;
    plain += difference;
    absolute += std::abs(difference);
    squared += difference * difference;
}

void RegressionMetrics::record(double actual, double estimate, double training_mean) {
    if (rows_++ == 0) first_actual_ = actual;
    actuals_.add(actual, first_actual_);
    model_.add(actual, estimate);
    baseline_.add(actual, training_mean);
}

Errors RegressionMetrics::errors_of(const Sums& misses) const {
    const auto rows = static_cast<long double>(rows_);
    Errors errors{.rmse = static_cast<double>(std::sqrt(misses.squared / rows)),
                  .mae = static_cast<double>(misses.absolute / rows)};
    const long double variation = actuals_.squared - actuals_.plain * actuals_.plain / rows;
    if (variation > 0) errors.r2 = static_cast<double>(1 - misses.squared / variation);
    return errors;
}

}  // namespace id3
