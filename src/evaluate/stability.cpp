#include "evaluate/stability.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace id3 {

double stability_term(double then, double now) {
    constexpr double least_share = 1e-4;
    then = std::max(then, least_share);
    now = std::max(now, least_share);
    return (now - then) * std::log(now / then);
}

double stability_index(std::span<const double> then, std::span<const double> now) {
    return std::inner_product(then.begin(), then.end(), now.begin(), 0.0, std::plus{}, stability_term);
}

// The index is close to a multiple of chi-squared, whose quantile here is Wilson and Hilferty's
// approximation.
double stability_index_by_chance(std::size_t bins, std::size_t rows_then, std::size_t rows_now) {
    if (bins < 2) return 0;
    constexpr double z = 1.6448536269514722;
    const auto freedom = static_cast<double>(bins - 1);
    const double spread = 2 / (9 * freedom);
    return freedom * std::pow(1 - spread + z * std::sqrt(spread), 3) *
           (1 / static_cast<double>(rows_then) + 1 / static_cast<double>(rows_now));
}

}  // namespace id3
