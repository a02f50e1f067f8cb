// What a column's numbers show about themselves: their scale, codes for no value, outliers and counters. NaN
// is missing.
#pragma once

#include "table/dataset.hpp"

namespace id3 {

inline bool is_whole(double number) {
    return std::floor(number) == number;
}

// NaN is neither whole nor fractional.
inline bool is_fractional(double number) {
    return number > std::floor(number);
}

// As Extent::include, for many that are finite or NaN.
void include_all(std::span<const double> numbers, Extent& extent);

// Never NumberScale::percentages, which only their text shows.
NumberScale scale_of(std::span<const double> numbers, Extent extent);

// Numbers made of nines, such as -99 and 9999, that lie far from all the others and so stand for no value.
std::vector<double> find_missing_codes(std::span<const double> numbers, Extent extent);

// The most extreme of a few targets that lie so far from all the others that they alone would decide a fit by
// least squares. No target may be missing.
std::optional<double> find_gross_outlier(const Cells& cells);

// Whether they are the whole numbers from 0 or 1, each once, in any order.
bool counts_rows(std::span<const double> numbers);

// How many different numbers there are. It is 0 if one has a fraction.
std::size_t distinct_integers_in(std::span<const double> numbers);

}  // namespace id3
