// Inner and outer products of vectors, whose bits do not depend on the instruction set.
#pragma once

#include <array>
#include <span>

namespace id3 {

// In four running sums, since each addition to one must wait for the one before.
inline double sum_of_products(std::span<const double> first, std::span<const double> second) {
    std::array<double, 4> sums{};
    std::size_t i = 0;
    for (; i + sums.size() <= first.size(); i += sums.size()) {
        for (std::size_t lane = 0; lane < sums.size(); ++lane)
            sums[lane] += first[i + lane] * second[i + lane];
    }
    for (; i < first.size(); ++i) sums[0] += first[i] * second[i];
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

// A row of a matrix is padded to whole vectors, and the matrix to whole tiles.
constexpr std::size_t widest_vector = 8;
constexpr std::size_t rows_in_a_tile = 4;

constexpr std::size_t padded_length(std::size_t length) {
    return (length + widest_vector - 1) / widest_vector * widest_vector;
}

struct WeightedRow {
    const double* values;  // with their padding
    double weight;
};

constexpr std::size_t max_rows_at_once = 64;  // which stay in the cache for all the tiles

// Adds weight · values[a] · values[b] to the sum at (a, b), for first <= a <= b < size. Each sum takes the
// rows in their order, so its bits do not depend on the instruction set. Sums with b < a, and the
// rows_in_a_tile - 1 rows that must follow the matrix, are left with any numbers.
void add_outer_products(std::span<const WeightedRow> rows, double* sums, std::size_t first, std::size_t size);

}  // namespace id3
