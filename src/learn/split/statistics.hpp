// The sufficient statistics that the split search sums over rows, and the impurity that it makes of them.
// Search and growth are written once, for any statistic.
//
// An impurity is a node's entropy or gini times its size, as a fixed-point integer:
//
//   n · entropy = n·log2(n) − Σ c·log2(c)        n · gini = n − Σ c² / n
//
// where c is each class's size. Both need only n and a sum of one term per class, so a search that moves rows
// between branches updates the sum and never starts afresh. Sums are integers too, so they can be subtracted,
// and do not depend on the order of the rows. For a number, the impurity is the squared error.
#pragma once

#include <array>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <id3/options.hpp>

#include "learn/candidate.hpp"
#include "model/class_counts.hpp"
#include "table/dataset.hpp"
#include "table/selection.hpp"
#include "text/wide_numbers.hpp"

namespace id3 {

template <typename S>
concept Statistic = requires(const S statistic, typename S::Sum sum, typename S::Terms terms, RowId row) {
    // False for a numeric target, whose rows all count as one class.
    { S::has_classes } -> std::convertible_to<bool>;

    {sum += statistic.of_row(row)};
    {sum -= statistic.of_row(row)};
    {statistic.fetch(row)};  // prefetches for of_row
    { S::rows_in(sum) } -> std::same_as<RowCount>;
    { S::part_of(sum, RowCount{}) } -> std::same_as<typename S::Sum>;  // so many of one row's copies
    // The key that categories are sorted by, from one class's sum and that of all classes.
    { S::share(sum, sum) } -> std::same_as<double>;

    { statistic.measures_entropy() } -> std::same_as<bool>;
    { statistic.term(sum) } -> std::same_as<typename S::Terms>;
    { statistic.impurity(sum, terms) } -> std::same_as<ScaledImpurity>;
    { statistic.n_log_n(sum) } -> std::same_as<ScaledImpurity>;

    // The rest take the sum of a whole node. Impurities this close are a tie:
    { statistic.tolerance(sum) } -> std::same_as<ScaledImpurity>;
    // An upper limit on the rounding error of an impurity, for bounds that rest on exact mathematics:
    { statistic.rounding_margin(sum) } -> std::same_as<ScaledImpurity>;
    // log2 of a number of choices, in the unit of an impurity, for MDL penalties:
    { statistic.bits_to_choose(RowCount{}, sum) } -> std::same_as<ScaledImpurity>;
    { statistic.per_row(ScaledImpurity{}, sum) } -> std::same_as<double>;
};

template <Statistic S>
struct ClassSum {
    ClassId label = 0;
    typename S::Sum sum{};
};

// Only the classes that are present, in ascending order.
template <Statistic S>
using ClassSums = std::span<const ClassSum<S>>;

template <Statistic S>
typename S::Sum total_of(ClassSums<S> classes) {
    typename S::Sum total{};
    for (const ClassSum<S>& each : classes) total += each.sum;
    return total;
}

// The impurity of a statistic that does not measure entropy. `classes` each have a `sum`.
template <Statistic S, typename Count>
ScaledImpurity gini_or_squared_error(const S& statistic, std::span<const Count> classes) {
    typename S::Sum total{};
    typename S::Terms terms = 0;
    for (const Count& each : classes) {
        total += each.sum;
        terms += statistic.term(each.sum);
    }
    return statistic.impurity(total, terms);
}

// n·log2(n) for each n up to a limit. The logarithm of a product is exactly the sum of its factors',
// so gains that are equal on paper are equal here, which floating-point sums do not promise.
class LogTable {
public:
    explicit LogTable(std::size_t max_rows);

    [[nodiscard]] const ScaledImpurity* n_log_n() const { return n_log_n_.data(); }
    [[nodiscard]] double unit() const { return unit_; }  // one bit, scaled

private:
    double unit_;
    Buffer<ScaledImpurity> n_log_n_;
};

// The textbook's Statistic: how many rows each class has.
class ClassRows {
public:
    using Sum = RowCount;
    using Terms = ScaledImpurity;
    static constexpr bool has_classes = true;

    ClassRows(const LogTable& logs, Criterion criterion)
        : n_log_n_(logs.n_log_n()), unit_(logs.unit()), is_gini_(criterion == Criterion::gini) {}

    // A constant 1, which takes no memory where rows are stored with their sums.
    [[nodiscard]] static std::integral_constant<RowCount, 1> of_row(RowId /*row*/) { return {}; }
    static void fetch(RowId /*row*/) {}
    [[nodiscard]] static RowCount rows_in(Sum rows) { return rows; }
    [[nodiscard]] static Sum part_of(Sum /*row*/, RowCount copies) { return copies; }
    [[nodiscard]] static double share(Sum part, Sum whole) { return static_cast<double>(part) / whole; }

    [[nodiscard]] bool measures_entropy() const { return !is_gini_; }
    [[nodiscard]] Terms term(Sum rows) const { return is_gini_ ? Terms{rows} * rows : n_log_n_[rows]; }
    [[nodiscard]] ScaledImpurity impurity(Sum rows, Terms terms) const {
        return is_gini_ ? scaled_gini(rows, terms) : n_log_n_[rows] - terms;
    }
    [[nodiscard]] ScaledImpurity n_log_n(Sum rows) const { return n_log_n_[rows]; }

    // Gini needs a division, so values that are equal on paper can round apart.
    [[nodiscard]] ScaledImpurity tolerance(Sum rows) const {
        return is_gini_ ? 64 + static_cast<ScaledImpurity>(rows * unit_ * 1e-14) : 0;
    }
    [[nodiscard]] ScaledImpurity rounding_margin(Sum rows) const {
        return tolerance(rows) + 128 * ScaledImpurity{rows};
    }

    [[nodiscard]] ScaledImpurity bits_to_choose(RowCount choices, Sum /*node*/) const {
        return n_log_n_[choices] / choices;
    }
    [[nodiscard]] double per_row(ScaledImpurity scaled, Sum rows) const {
        return static_cast<double>(scaled) / unit_ / rows;
    }

private:
    [[nodiscard]] ScaledImpurity scaled_gini(Sum rows, Terms terms) const {
        if (rows == 0) return 0;
        return static_cast<ScaledImpurity>(static_cast<double>(Terms{rows} * rows - terms) / rows * unit_);
    }

    const ScaledImpurity* n_log_n_;
    double unit_;
    bool is_gini_;
};

// A row's mass is the product of its copies, its weight and the cost of its class.
struct RowsAndMass {
    RowCount rows = 0;
    std::int64_t mass = 0;

    RowsAndMass& operator+=(RowsAndMass more) { return *this = *this + more; }
    RowsAndMass& operator-=(RowsAndMass less) { return *this = *this - less; }
    friend RowsAndMass operator+(RowsAndMass a, RowsAndMass b) { return {a.rows + b.rows, a.mass + b.mass}; }
    friend RowsAndMass operator-(RowsAndMass a, RowsAndMass b) { return {a.rows - b.rows, a.mass - b.mass}; }
};

// The masses, scaled so that together they nearly fill the fixed point, whatever unit the weights are in.
struct RowMasses {
    // `class_weights` are by class, and empty if all classes count alike.
    RowMasses(const Selection& selection, std::span<const double> class_weights);

    std::vector<RowsAndMass> by_row;
    RowCount rounded = 0;  // how many masses were rounded
};

// The Statistic for weighted classes. The masses must outlive it.
class ClassMasses {
public:
    using Sum = RowsAndMass;
    using Terms = Int128;
    static constexpr bool has_classes = true;

    ClassMasses(const RowMasses& masses, Criterion criterion)
        : by_row_(masses.by_row.data()), rounded_(masses.rounded), is_gini_(criterion == Criterion::gini) {}

    [[nodiscard]] Sum of_row(RowId row) const { return by_row_[row]; }
    void fetch(RowId row) const { prefetch(by_row_ + row); }
    [[nodiscard]] static RowCount rows_in(Sum sum) { return sum.rows; }
    [[nodiscard]] static Sum part_of(Sum row, RowCount copies) {
        return {copies, row.mass / row.rows * copies};
    }

    // Coarse enough that shares which are equal on paper come out equal.
    [[nodiscard]] static double share(Sum part, Sum whole) {
        return std::round(0x1p32 * static_cast<double>(part.mass) / static_cast<double>(whole.mass));
    }

    [[nodiscard]] bool measures_entropy() const { return !is_gini_; }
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

// The Statistic for a number: the sums that its squared error follows from.
//
//   squared error = Σ w·y² − (Σ w·y)² / Σ w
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

// By row of the table. The numbers are standardised within a node, so that its fixed-point sums keep their
// digits wherever the numbers lie. They serve its descendants too, for as long as those stay precise.
struct StandardisedNumbers {
    static constexpr double whole = 0x1p56;  // the most mass, and squared error, that a node has

    Buffer<double> standardised;
    Buffer<double> masses;  // empty if all rows have the same mass
};

// The Statistic for a number. Both arguments of its constructor must outlive it.
class Moments {
public:
    using Sum = MomentSums;
    using Terms = int;  // unused, since the impurity follows from the Sum alone
    static constexpr bool has_classes = false;

    Moments(const StandardisedNumbers& numbers, const Selection& selection)
        : selection_(&selection),
          standardised_(numbers.standardised.data()),
          masses_(numbers.masses.empty() ? nullptr : numbers.masses.data()),
          even_mass_(StandardisedNumbers::whole / static_cast<double>(selection.size())) {}

    // Whether a descendant of the node that was standardised still has nearly all its digits. It loses them
    // if its rows weigh little, lie close together, or lie far from that node's mean.
    [[nodiscard]] static bool is_precise(const Sum& part, const Sum& origin) {
        constexpr std::int64_t max_loss = 16;
        const ScaledImpurity error = impurity(part, 0);
        return error >= part.squares / max_loss &&
               std::min(error, part.mass) / part.rows >= origin.mass / origin.rows / max_loss;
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
    [[nodiscard]] static Sum part_of(const Sum& row, RowCount copies) {
        return {copies, row.mass / row.rows * copies, row.sum / row.rows * copies,
                row.squares / row.rows * copies};
    }

    // The mean, coarse enough that means which are equal on paper come out equal.
    [[nodiscard]] static double share(const Sum& part, const Sum& /*all*/) {
        return std::round(0x1p28 * static_cast<double>(part.sum) / static_cast<double>(part.mass));
    }

    [[nodiscard]] static bool measures_entropy() { return false; }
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
