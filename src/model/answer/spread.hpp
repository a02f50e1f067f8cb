// Where some rows' numbers lie, and how widely.
#pragma once

#include "table/extent.hpp"
#include "table/selection.hpp"

namespace id3 {

struct Spread {
    Amount amount{};
    double mean = 0;
    double sd = 0;  // the root of the mean squared error about the mean; 0 only if the numbers are all equal
    Extent extent{};

    // A long double, for its range.
    [[nodiscard]] long double squared_error() const {
        return static_cast<long double>(sd) * sd * amount.weight;
    }

    // How many of `sd` the number lies above the mean.
    [[nodiscard]] double standardised(double number) const {
        constexpr double farthest = 1e100;  // only a row of next to no weight can lie beyond
        return std::clamp((number / 2 - mean / 2) / sd * 2, -farthest, farthest);  // halves cannot overflow
    }
};

// `number_at` gives a row's number, which is not missing. There must be a row.
template <typename NumberAt>
Spread spread_of(const Selection& selection, Rows rows, const NumberAt& number_at) {
    // Long doubles for their range. The sums start from a row's number, so that close numbers do not cancel.
    const long double origin = number_at(rows.front());
    Spread spread;
    long double sum = 0;
    for (const RowId row : rows) {
        const double number = number_at(row);
        const Amount amount = selection.amount_of(row);
        spread.amount += amount;
        spread.extent.include(number);
        sum += amount.weight * (number - origin);
    }
    const long double mean = origin + sum / spread.amount.weight;
    long double squares = 0;
    for (const RowId row : rows) {
        const long double error = number_at(row) - mean;
        squares += selection.amount_of(row).weight * error * error;
    }
    spread.mean = std::clamp(static_cast<double>(mean), spread.extent.least, spread.extent.most);
    spread.sd = static_cast<double>(std::sqrt(squares / spread.amount.weight));
    return spread;
}

inline Spread spread_of_target(const Selection& selection, Rows rows) {
    return spread_of(selection, rows,
                     [&numbers = selection.cells().target.numbers](RowId row) { return numbers[row]; });
}

}  // namespace id3
