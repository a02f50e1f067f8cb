// Where some rows' numbers lie, and how widely.
#pragma once

#include <array>

#include "table/dataset.hpp"
#include "table/selection.hpp"
#include "text/wide_numbers.hpp"

namespace id3 {

struct Spread {
    Amount amount{};
    double mean = 0;
    double sd = 0;  // the root of the mean squared error about the mean; 0 only if the numbers are all equal
    Extent extent{};

    [[nodiscard]] WideFloat squared_error() const { return static_cast<WideFloat>(sd) * sd * amount.weight; }

    // How many of `sd` the number lies above the mean.
    [[nodiscard]] double standardised(double number) const {
        constexpr double farthest = 1e100;  // only a row of next to no weight can lie beyond
        return std::clamp((number / 2 - mean / 2) / sd * 2, -farthest, farthest);  // halves cannot overflow
    }
};

// `number_at` gives a row's number, which is not missing. There must be a row.
template <typename NumberAt>
[[gnu::flatten]] Spread spread_of(const Selection& selection, Rows rows, const NumberAt& number_at) {
    // The sums start from a row's number, so that close numbers do not cancel.
    const WideFloat origin = number_at(rows.front());
    Spread spread;
    WideFloat sum = 0;
    WideFloat squares = 0;
    // A block is read before it is added up, so that the waits for scattered rows overlap.
    std::array<double, 64> numbers{};
    const auto for_each_number = [&](const auto& visit) {
        for (Rows rest = rows; !rest.empty();) {
            const Rows block = rest.first(std::min(rest.size(), numbers.size()));
            rest = rest.subspan(block.size());
            std::ranges::transform(block, numbers.begin(), number_at);
            if (selection.is_plain()) {
                for (std::size_t i = 0; i < block.size(); ++i) visit(numbers[i], Amount{1, 1});
            } else {
                for (std::size_t i = 0; i < block.size(); ++i)
                    visit(numbers[i], selection.amount_of(block[i]));
            }
        }
    };
    Amount all;
    Extent extent;
    for_each_number([&](double number, Amount amount) {
        all += amount;
        extent.include(number);
        sum += amount.weight * (number - origin);
    });
    const WideFloat mean = origin + sum / all.weight;
    for_each_number(
        [&](double number, Amount amount) { squares += amount.weight * (number - mean) * (number - mean); });
    spread.amount = all;
    spread.extent = extent;
    spread.mean = std::clamp(static_cast<double>(mean), spread.extent.least, spread.extent.most);
    spread.sd = static_cast<double>(std::sqrt(squares / spread.amount.weight));
    return spread;
}

inline Spread spread_of_target(const Selection& selection, Rows rows) {
    return spread_of(selection, rows,
                     [&numbers = selection.cells().target.numbers](RowId row) { return numbers[row]; });
}

}  // namespace id3
