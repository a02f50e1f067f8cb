#include "text/rounding.hpp"

#include <fmt/format.h>

#include <cmath>
#include <limits>

#include "text/number.hpp"

namespace id3 {

double rounded_to_digits(double number, int digits) {
    // Two sums that are equal on paper may lie on either side of a half, such as 2.125. The first rounding
    // makes them one number.
    constexpr int sure_digits = 13;
    for (const int kept : {std::max(digits, std::min(digits + 7, sure_digits)), digits})
        number = parse_number(fmt::format("{:.{}e}", number, kept - 1)).value_or(number);
    return number;
}

double rounded_within(double number, double leeway, int least_digits) {
    constexpr double noise = 1e-9;
    if (std::abs(number) <= (least_digits > 1 ? noise * leeway : leeway)) return 0;
    for (int digits = least_digits; leeway > 0 && digits < std::numeric_limits<double>::max_digits10;
         ++digits) {
        if (const double rounded = rounded_to_digits(number, digits); std::abs(rounded - number) <= leeway)
            return rounded;
    }
    return number;
}

}  // namespace id3
