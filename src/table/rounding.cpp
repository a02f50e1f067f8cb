#include "table/rounding.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "text/date.hpp"
#include "text/number.hpp"

namespace id3 {
namespace {

struct Gap {
    double low;
    double high;

    // Halving first keeps numbers near the largest double finite.
    [[nodiscard]] double middle() const { return low / 2 + high / 2; }
    [[nodiscard]] double half_width() const { return high / 2 - low / 2; }
    [[nodiscard]] bool holds(double number) const { return low <= number && number < high; }
};

// Rounds the middle of the gap to ever more digits, until `fits` accepts it.
template <typename Fits>
double shortest_decimal(Gap gap, const Fits& fits) {
    if (fits(0)) return 0;
    for (int decimals = 0; decimals < std::numeric_limits<double>::max_digits10; ++decimals) {
        const auto rounded = parse_number(fmt::format("{:.{}e}", gap.middle(), decimals));
        if (rounded && fits(*rounded)) return *rounded;
    }
    return gap.low;  // no double lies between the two
}

double midway_in(Gap gap) {
    return shortest_decimal(gap, [&](double number) {
        return gap.holds(number) && std::abs(number - gap.middle()) <= gap.half_width() / 10;
    });
}

// The power of ten of the last digit that is not 0.
int last_digit_place(double number) {
    if (number == 0) return std::numeric_limits<int>::max();
    const std::string text = format_number(std::abs(number));
    const std::size_t end = std::min(text.find('e'), text.size());
    const auto point = static_cast<int>(std::min(text.find('.'), end));
    const auto last = static_cast<int>(text.find_last_of("123456789", end - 1));
    return (end < text.size() ? std::stoi(text.substr(end + 1)) : 0) + point - last - (last < point ? 1 : 0);
}

// Rounding the middle can miss two rounder numbers: the gap's lower end, and a power of ten.
double roundest_in(Gap gap) {
    double best = shortest_decimal(gap, [&](double number) { return gap.holds(number); });
    const double power =
        parse_number(fmt::format("1e{}", std::floor(std::log10(std::abs(best))) + 1)).value_or(0);
    for (const double other : {gap.low, std::copysign(power, best)}) {
        if (gap.holds(other) && last_digit_place(other) > last_digit_place(best)) best = other;
    }
    return best;
}

double calendar_end_in(Gap gap) {
    namespace chrono = std::chrono;
    const ClockTime middle = clock_time_of(gap.middle());
    const auto day = chrono::floor<chrono::days>(middle);
    const chrono::year year = chrono::year_month_day(day).year();
    const chrono::year_month month = year / chrono::year_month_day(day).month();
    const auto hour = chrono::floor<chrono::hours>(middle);
    const auto minute = chrono::floor<chrono::minutes>(middle);
    using Day = chrono::sys_days;
    const std::array<std::array<ClockTime, 2>, 5> starts_around{
        {{Day(year / 1 / 1), Day((year + chrono::years(1)) / 1 / 1)},
         {Day(month / 1), Day((month + chrono::months(1)) / 1)},
         {day, day + chrono::days(1)},
         {hour, hour + chrono::hours(1)},
         {minute, minute + chrono::minutes(1)}}};
    for (auto starts : starts_around) {
        if (starts[1] - middle < middle - starts[0]) std::swap(starts[0], starts[1]);
        for (const ClockTime start : starts) {
            if (const double end = moment_of(start - chrono::seconds(1)); gap.holds(end)) return end;
        }
    }
    return gap.holds(moment_of(middle)) ? moment_of(middle) : gap.low;
}

}  // namespace

double threshold_between(double low, double high, Rounding rounding) {
    if (std::nextafter(low, high) == high) return low;
    if (rounding == Rounding::calendar) return calendar_end_in({low, high});
    return rounding == Rounding::roundest ? roundest_in({low, high}) : midway_in({low, high});
}

double recentred_threshold(double threshold, std::span<const double> numbers, Rows rows, Rounding rounding) {
    double low = -HUGE_VAL;
    double high = HUGE_VAL;
    for (const RowId row : rows) {
        if (numbers[row] <= threshold) low = std::max(low, numbers[row]);
        if (numbers[row] > threshold) high = std::min(high, numbers[row]);
    }
    return std::isinf(low) || std::isinf(high) ? threshold : threshold_between(low, high, rounding);
}

}  // namespace id3
