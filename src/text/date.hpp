// Dates and times from text, and back. A moment is a number of days since 1970-01-01, in whole seconds.
#pragma once

#include <set>
#include <span>
#include <vector>

#include "text/date_format.hpp"

namespace id3 {

double moment_of(ClockTime time);

// The last second that is not after that moment, or bound.
ClockTime clock_time_of(double moment);

// What a text means in each order. Most spellings mean the same in all.
struct DateReadings {
    std::optional<double> day_first{};  // clock times, with a year of two digits from 1969 to 2068
    std::optional<double> month_first{};
    std::optional<double> year_first{};  // only of a text such as 24-03-05
    std::optional<int> utc_offset{};     // in minutes
    std::string_view format{};           // that it fitted, if it is not known by its shape
    bool needs_order = false;            // it has the day and the month in digits, and no %Y before them
    bool has_short_year = false;

    [[nodiscard]] bool is_date() const { return day_first || month_first || year_first; }
    [[nodiscard]] bool is_ambiguous() const { return day_first && month_first && day_first != month_first; }

    // With no order, the only reading that has the year last.
    [[nodiscard]] std::optional<double> in(std::optional<DateOrder> order) const;
};

// Any spelling of docs/dates.md, or one of `formats`, which come first. The result refers to them.
DateReadings parse_date(std::string_view text, std::span<const std::string> formats = {});

// Only the spellings that id3 2.0 knew, for its models. A zone is passed over.
DateReadings parse_basic_date(std::string_view text);

// A date as a column holds it.
struct Moment {
    double instant;  // on the clock of the column's own zone
    double clock;    // as written, for its weekday, month and hour
};

// What a column's dates leave unsaid.
struct DateConvention {
    std::optional<DateOrder> order{};
    std::vector<std::string> formats{};  // the user's, where the usual spellings would not do
    int first_year = usual_first_year;   // of the hundred that two digits can mean
    std::optional<int> utc_offset{};     // in minutes. Without one, a cell's zone is passed over.
    std::string time_zone{};  // of typed timestamps. Those in another zone are read on this one's clocks.

    [[nodiscard]] std::optional<Moment> moment_of(const DateReadings& readings) const;
    bool operator==(const DateConvention&) const = default;
};

int year_of(double moment);
int year_today();

// The first of some years that are given by their last two digits. The widest gap among those parts the last
// from the first. Empty if that would put years in the future that do not run on from the present.
std::optional<int> first_of_short_years(const std::set<int>& years, int this_year);

// The first of the hundred years around those, as far as that leaves the present among them. Empty if they
// span more.
std::optional<int> first_year_around(int least, int most, int this_year);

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

// The day, minute or second that a rule names.
struct Period {
    double before = 0;  // the last second before it
    double last = 0;    // its own last second
};

// Only of a text that is spelled as format_bound writes it, or with a T before the time.
std::optional<Period> parse_period(std::string_view text);

}  // namespace id3
