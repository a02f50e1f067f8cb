#include "table/amount.hpp"

#include <algorithm>
#include <cmath>

namespace id3 {

double share_of(Amount part, Amount whole) {
    constexpr int digits = 12;
    constexpr double least_share = 1e-300;
    constexpr double most_share = 0.999'999'999'999;
    const double of_rows = static_cast<double>(part.rows) / static_cast<double>(whole.rows);
    const double of_weight = part.weight / whole.weight;
    if (std::abs(of_weight - of_rows) <= 1e-12 * of_rows) return of_rows;
    const double scale = std::pow(10, std::min(digits - std::ceil(std::log10(of_weight)), 300.0));
    const double share = std::round(of_weight * scale) / scale;
    return part.rows > 0 && part.rows < whole.rows ? std::clamp(share, least_share, most_share) : share;
}

}  // namespace id3
