// The Statistic for a number: the sums that its squared error follows from.
//
//   squared error = Σ w·y² − (Σ w·y)² / Σ w
#pragma once

#include <array>
#include <cmath>

#include "learn/tally/statistic.hpp"
#include "table/selection.hpp"

namespace id3 {

struct alignas(16) MomentSums {
    std::int64_t rows = 0;  // as wide as the rest, so that they add as vectors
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

// By row of the table. A node's are stated in its own terms, so that its sums have all their digits however
// close its numbers are and wherever they lie. They serve its descendants too, for as long as they are
// precise.
struct StatedNumbers {
    static constexpr double whole = 0x1p56;  // the most mass, and squared error, that a node has

    Buffer<double> standardised;
    Buffer<double> masses;  // empty if the rows count alike, and then each has its share of the selection's
};

// It refers to both.
class Moments {
public:
    using Sum = MomentSums;
    using Terms = int;  // there are none, as the sum tells all
    static constexpr bool tells_classes_apart = false;

    Moments(const StatedNumbers& numbers, const Selection& selection)
        : selection_(&selection),
          standardised_(numbers.standardised.data()),
          masses_(numbers.masses.empty() ? nullptr : numbers.masses.data()),
          even_mass_(StatedNumbers::whole / static_cast<double>(selection.size())) {}

    // Whether some of the rows of a node that was stated still have nearly all their digits. They lose them
    // if they weigh little, lie close together, or lie far from the node's mean.
    [[nodiscard]] static bool is_precise(const Sum& part, const Sum& stated) {
        constexpr std::int64_t most_loss = 16;
        const ScaledImpurity error = impurity(part, 0);
        return error >= part.squares / most_loss &&
               std::min(error, part.mass) / part.rows >= stated.mass / stated.rows / most_loss;
    }

    // Corners of a box that holds the sums of any part of these rows. A part's sum strays from its share of
    // the whole's by at most ½ √(mass × squared error).
    [[nodiscard]] static std::array<Sum, 4> extreme_parts(const Sum& all) {
        const auto error =
            static_cast<double>(std::max<ScaledImpurity>(impurity(all, 0), 0) + rounding_margin(all));
        const Sum stray{.sum =
                            static_cast<std::int64_t>(std::sqrt(error * static_cast<double>(all.mass)) / 2) +
                            all.rows};
        return {stray, Sum{} - stray, all + stray, all - stray};
    }

    [[nodiscard]] Sum of_row(RowId row) const {
        const double mass = masses_ == nullptr ? even_mass_ : masses_[row];
        const double sum = mass * standardised_[row];
        return {masses_ == nullptr ? 1 : selection_->copies_of(row), 1 + static_cast<std::int64_t>(mass),
                static_cast<std::int64_t>(sum), static_cast<std::int64_t>(sum * standardised_[row])};
    }
    void fetch(RowId row) const {
        prefetch(standardised_ + row);
        if (masses_ != nullptr) prefetch(masses_ + row);
    }
    [[nodiscard]] static RowCount rows_in(const Sum& sum) { return static_cast<RowCount>(sum.rows); }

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
        return (node.squares >> 33) + 4 * node.rows;
    }
    [[nodiscard]] static ScaledImpurity rounding_margin(const Sum& node) { return 4 * tolerance(node); }

    // With normal errors, a bit of evidence is a fall of 2·ln(2) variances.
    [[nodiscard]] static ScaledImpurity bits_to_choose(RowCount choices, const Sum& node) {
        return static_cast<ScaledImpurity>(2 * std::log(choices) * static_cast<double>(impurity(node, 0)) /
                                           static_cast<double>(node.rows));
    }

    // As a share of the node's variance.
    [[nodiscard]] static double per_row(ScaledImpurity scaled, const Sum& node) {
        return static_cast<double>(scaled) / static_cast<double>(impurity(node, 0));
    }

private:
    const Selection* selection_;
    const double* standardised_;
    const double* masses_;
    double even_mass_;
};

}  // namespace id3
