#include "learn/formula/cross_products.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace id3 {

void CrossProducts::add(Row row) {
    for (std::size_t a = 0; a < size_; ++a) {
        const double factor = row.weight * row.values[a];
        double* const sums = &sums_[a * size_];
        for (std::size_t b = a; b < size_; ++b) sums[b] += factor * row.values[b];
    }
}

// The same bits as adding each in turn, but each sum is loaded and stored once.
void CrossProducts::add_four(const std::array<Row, 4>& rows) {
    const std::array values{rows[0].values, rows[1].values, rows[2].values, rows[3].values};
    for (std::size_t a = 0; a < size_; ++a) {
        std::array<double, 4> factors{};
        for (std::size_t i = 0; i < 4; ++i) factors[i] = rows[i].weight * values[i][a];
        double* __restrict const sums = &sums_[a * size_];
        for (std::size_t b = a; b < size_; ++b) {
            sums[b] = sums[b] + factors[0] * values[0][b] + factors[1] * values[1][b] +
                      factors[2] * values[2][b] + factors[3] * values[3][b];
        }
    }
}

CrossProducts& CrossProducts::operator+=(const CrossProducts& more) {
    std::ranges::transform(sums_, more.sums_, sums_.begin(), std::plus{});
    return *this;
}

CrossProducts& CrossProducts::operator-=(const CrossProducts& less) {
    std::ranges::transform(sums_, less.sums_, sums_.begin(), std::minus{});
    return *this;
}

void CrossProducts::eliminate(std::size_t variable) {
    const double* const own = &sums_[variable * size_];
    for (std::size_t a = variable + 1; a < size_; ++a) {
        const double factor = own[a] / own[variable];
        double* const sums = &sums_[a * size_];
        for (std::size_t b = a; b < size_; ++b) sums[b] -= factor * own[b];
    }
}

void CrossProducts::sweep(std::size_t variable) {
    CrossProducts& sums = *this;
    std::vector<double> own(size_);
    for (std::size_t other = 0; other < size_; ++other) own[other] = sums(variable, other);
    const double pivot = own[variable];
    add({own.data(), -1 / pivot});
    for (std::size_t other = 0; other < size_; ++other) sums(variable, other) = own[other] / std::abs(pivot);
    sums(variable, variable) = -1 / pivot;
}

}  // namespace id3
