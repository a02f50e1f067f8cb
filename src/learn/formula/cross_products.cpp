#include "learn/formula/cross_products.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace id3 {

void CrossProducts::add(std::span<const double> row, double weight) {
    for (std::size_t a = 0; a < size_; ++a) {
        const double factor = weight * row[a];
        double* const sums = &sums_[a * size_];
        for (std::size_t b = a; b < size_; ++b) sums[b] += factor * row[b];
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
    add(own, -1 / pivot);
    for (std::size_t other = 0; other < size_; ++other) sums(variable, other) = own[other] / std::abs(pivot);
    sums(variable, variable) = -1 / pivot;
}

}  // namespace id3
