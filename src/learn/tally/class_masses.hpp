// The Statistic for rows that differ in what they count for: by their copies, their weight, or the cost of
// their class. The product of those is a row's mass.
#pragma once

#include <id3/options.hpp>

#include "learn/tally/statistic.hpp"
#include "table/selection.hpp"

namespace id3 {

struct RowsAndMass {
    RowCount rows = 0;
    std::int64_t mass = 0;

    RowsAndMass& operator+=(RowsAndMass more) { return *this = *this + more; }
    RowsAndMass& operator-=(RowsAndMass less) { return *this = *this - less; }
    friend RowsAndMass operator+(RowsAndMass a, RowsAndMass b) { return {a.rows + b.rows, a.mass + b.mass}; }
    friend RowsAndMass operator-(RowsAndMass a, RowsAndMass b) { return {a.rows - b.rows, a.mass - b.mass}; }
};

// Scaled so that all the rows together nearly fill the fixed point, whatever unit the weights are in.
struct RowMasses {
    // `stakes` are by class, and empty if all classes count alike.
    RowMasses(const Selection& selection, std::span<const double> stakes);

    std::vector<RowsAndMass> by_row;
    RowCount rounded = 0;  // how many of them, at most
};

// It refers to the masses.
class ClassMasses {
public:
    using Sum = RowsAndMass;
    using Terms = Int128;
    static constexpr bool tells_classes_apart = true;

    ClassMasses(const RowMasses& masses, Criterion criterion)
        : by_row_(masses.by_row.data()), rounded_(masses.rounded), is_gini_(criterion == Criterion::gini) {}

    [[nodiscard]] Sum of_row(RowId row) const { return by_row_[row]; }
    void fetch(RowId row) const { prefetch(by_row_ + row); }
    [[nodiscard]] static RowCount rows_in(Sum sum) { return sum.rows; }

    // Coarse enough that shares which are equal on paper come out equal.
    [[nodiscard]] static double share(Sum part, Sum whole) {
        return std::round(0x1p32 * static_cast<double>(part.mass) / static_cast<double>(whole.mass));
    }

    [[nodiscard]] Terms term(Sum sum) const { return is_gini_ ? Terms{sum.mass} * sum.mass : n_log_n(sum); }
    [[nodiscard]] ScaledImpurity impurity(Sum sum, Terms terms) const {
        if (!is_gini_) return n_log_n(sum) - static_cast<ScaledImpurity>(terms);
        return sum.mass == 0 ? 0 : static_cast<ScaledImpurity>((term(sum) - terms) / sum.mass);
    }
    [[nodiscard]] static ScaledImpurity n_log_n(Sum sum) {
        const auto mass = static_cast<double>(sum.mass);
        return sum.mass == 0 ? 0 : static_cast<ScaledImpurity>(mass * std::log2(mass));
    }

    // Half a unit of mass moves an entropy by under 64 units, and a logarithm is right to 50 bits.
    [[nodiscard]] ScaledImpurity tolerance(Sum node) const {
        return 64 * (1 + ScaledImpurity{std::min(node.rows, rounded_)}) + (node.mass >> 42);
    }
    [[nodiscard]] ScaledImpurity rounding_margin(Sum node) const { return 4 * tolerance(node); }

    [[nodiscard]] static ScaledImpurity bits_to_choose(RowCount choices, Sum node) {
        return static_cast<ScaledImpurity>(std::log2(choices) * static_cast<double>(node.mass) / node.rows);
    }
    [[nodiscard]] static double per_row(ScaledImpurity scaled, Sum node) {
        return static_cast<double>(scaled) / static_cast<double>(node.mass);
    }

private:
    const RowsAndMass* by_row_;
    RowCount rounded_;
    bool is_gini_;
};

}  // namespace id3
