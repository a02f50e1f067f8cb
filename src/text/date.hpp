// Dates and times from text, and back. A moment is a number of days since 1970-01-01, in whole seconds.
#pragma once

#include <chrono>
#include <id3/options.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace id3 {

using ClockTime = std::chrono::sys_seconds;

double moment_of(ClockTime time);

// The last second that is not after that moment, or bound.
ClockTime clock_time_of(double moment);

// What a text means in either order. Most spellings mean the same in both.
struct DateReadings {
    std::optional<double> day_first{};
    std::optional<double> month_first{};

    [[nodiscard]] bool is_date() const { return day_first || month_first; }
    [[nodiscard]] bool is_ambiguous() const { return day_first && month_first && day_first != month_first; }

    // With no order, the only reading.
    [[nodiscard]] std::optional<double> in(std::optional<DateOrder> order) const;
};

// Any spelling of docs/dates.md. The clock time counts as written, without its zone or a second's fraction.
DateReadings parse_date(std::string_view text);

// How the text is spelled, as strftime would write it: "%-d/%m/%Y %H:%M". %-d is a field of one digit, %f a
// second's fraction and %z any zone. The day need not exist. None if the text is not spelled as a date, or if
// it needs an order and has none.
std::optional<std::string> date_pattern_of(std::string_view text, std::optional<DateOrder> order);

// "2023-06-30 14:05:00"
std::string format_in_full(double moment);

// Without a time, or seconds, of zero: "2023-06-30", "2023-06-30 14:05".
std::string format_moment(double moment);

// A bound takes in all of the day or minute that it names: "2023-06-30" is that day's last second.
std::string format_bound(double bound);

}  // namespace id3
