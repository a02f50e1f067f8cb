// What the search adds up over rows, and the impurity that it makes of the sums. Search and growth are
// written once, for any statistic.
//
// An impurity is a node's entropy or gini times its size, as a fixed-point integer:
//
//   n · entropy = n·log2(n) − Σ c·log2(c)        n · gini = n − Σ c² / n
//
// where c is each class's size. Both need only n and a sum of one term per class, so a search that moves rows
// between branches updates the sum and never starts afresh. Sums are integers too, so they can be subtracted,
// and do not depend on the order of the rows. For a number, the impurity is the squared error.
#pragma once

#include <concepts>
#include <cstdint>

#include "model/answer/class_counts.hpp"
#include "table/dataset.hpp"

namespace id3 {

using ScaledImpurity = std::int64_t;
__extension__ using Int128 = __int128;

template <typename S>
concept Statistic = requires(const S statistic, typename S::Sum sum, typename S::Terms terms, RowId row) {
    // If not, the rows of one class differ among themselves.
    { S::tells_classes_apart } -> std::convertible_to<bool>;

    {sum += statistic.of_row(row)};
    {sum -= statistic.of_row(row)};
    {statistic.fetch(row)};  // ahead of of_row
    { S::rows_in(sum) } -> std::same_as<RowCount>;
    // What categories are ordered by, from one class's sum and that of all classes.
    { S::share(sum, sum) } -> std::same_as<double>;

    { statistic.term(sum) } -> std::same_as<typename S::Terms>;
    { statistic.impurity(sum, terms) } -> std::same_as<ScaledImpurity>;
    { statistic.n_log_n(sum) } -> std::same_as<ScaledImpurity>;

    // The rest take the sum of a whole node. Impurities this close are a tie:
    { statistic.tolerance(sum) } -> std::same_as<ScaledImpurity>;
    // More than rounding can ever add to one, for bounds that rest on exact mathematics:
    { statistic.rounding_margin(sum) } -> std::same_as<ScaledImpurity>;
    // log2 of a number of choices, where a bit is one row's worth of evidence:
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

}  // namespace id3
