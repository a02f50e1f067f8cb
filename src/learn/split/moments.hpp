// The Statistic for a number: the sums that its squared error follows from.
//
//   squared error = Σ w·y² − (Σ w·y)² / Σ w
#pragma once

#include <cmath>

#include "learn/split/statistic.hpp"

namespace id3 {

struct MomentSums {
    RowCount rows = 0;
    std::int64_t mass = 0;
    std::int64_t sum = 0;
    std::int64_t squares = 0;

    MomentSums& operator+=(const MomentSums& more) { return *this = *this + more; }
    MomentSums& operator-=(const MomentSums& less) { return *this = *this - less; }
    friend MomentSums operator+(const MomentSums& a, const MomentSums& b) {
        return {a.rows + b.rows, a.mass + b.mass, a.sum + b.sum, a.squares + b.squares};
    }
    friend MomentSums operator-(const MomentSums& a, const MomentSums& b) {
        return {a.rows - b.rows, a.mass - b.mass, a.sum - b.sum, a.squares - b.squares};
    }
};

// It refers to the rows' own sums, which must be stated anew for each node.
class Moments {
public:
    using Sum = MomentSums;
    using Terms = int;  // there are none, as the sum tells all
    static constexpr bool tells_classes_apart = false;

    explicit Moments(std::span<const MomentSums> by_row) : by_row_(by_row.data()) {}

    // For a row with that share of its node's weight, whose number is standardised within the node. Every
    // node then has a mass and a squared error of `whole`, however close its numbers are and wherever they
    // lie.
    static constexpr double whole = 0x1p56;
    [[nodiscard]] static Sum of_number(RowCount copies, double share, double standardised) {
        const double mass = share * whole;
        return {copies, 1 + static_cast<std::int64_t>(mass), static_cast<std::int64_t>(mass * standardised),
                static_cast<std::int64_t>(mass * standardised * standardised)};
    }

    [[nodiscard]] Sum of_row(RowId row) const { return by_row_[row]; }
    [[nodiscard]] static RowCount rows_in(const Sum& sum) { return sum.rows; }

    // The mean, coarse enough that means which are equal on paper come out equal.
    [[nodiscard]] static double share(const Sum& part, const Sum& /*all*/) {
        return std::round(0x1p28 * static_cast<double>(part.sum) / static_cast<double>(part.mass));
    }

    [[nodiscard]] static Terms term(const Sum& /*sum*/) { return 0; }
    [[nodiscard]] static ScaledImpurity impurity(const Sum& sum, Terms /*terms*/) {
        if (sum.mass == 0) return 0;
        const auto total = static_cast<double>(sum.sum);
        return sum.squares - static_cast<ScaledImpurity>(total * total / static_cast<double>(sum.mass));
    }
    [[nodiscard]] static ScaledImpurity n_log_n(const Sum& /*sum*/) { return 0; }

    // A ten-billionth of the node's squared error, and each row's rounding.
    [[nodiscard]] static ScaledImpurity tolerance(const Sum& node) {
        return (node.squares >> 33) + 4 * ScaledImpurity{node.rows};
    }
    [[nodiscard]] static ScaledImpurity rounding_margin(const Sum& node) { return 4 * tolerance(node); }

    // With normal errors, a bit of evidence is a fall of 2·ln(2) variances.
    [[nodiscard]] static ScaledImpurity bits_to_choose(RowCount choices, const Sum& node) {
        return static_cast<ScaledImpurity>(2 * std::log(choices) * static_cast<double>(node.squares) /
                                           node.rows);
    }

    // As a share of the node's variance.
    [[nodiscard]] static double per_row(ScaledImpurity scaled, const Sum& /*node*/) {
        return static_cast<double>(scaled) / whole;
    }

private:
    const MomentSums* by_row_;
};

}  // namespace id3
