#include "learn/split/threshold.hpp"

#include <fmt/format.h>

#include <cmath>

#include "text/number.hpp"

namespace id3 {

double threshold_between(double low, double high) {
    // Halving first keeps numbers near the largest double finite.
    const double middle = low / 2 + high / 2;
    const double leeway = (high / 2 - low / 2) / 10;
    const auto fits = [&](double candidate) {
        return low <= candidate && candidate < high && std::abs(candidate - middle) <= leeway;
    };
    if (fits(0)) return 0;
    for (int decimals = 0; decimals < std::numeric_limits<double>::max_digits10; ++decimals) {
        const auto rounded = parse_number(fmt::format("{:.{}e}", middle, decimals));
        if (rounded && fits(*rounded)) return *rounded;
    }
    return low;  // no double lies between the two
}

double centred(double threshold, std::span<const double> numbers, Rows rows) {
    double low = -HUGE_VAL;
    double high = HUGE_VAL;
    for (const RowId row : rows) {
        if (numbers[row] <= threshold) low = std::max(low, numbers[row]);
        if (numbers[row] > threshold) high = std::min(high, numbers[row]);
    }
    return std::isinf(low) || std::isinf(high) ? threshold : threshold_between(low, high);
}

}  // namespace id3
