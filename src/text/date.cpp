#include "text/date.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <ctime>
#include <utility>

#include "text/number.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

namespace chrono = std::chrono;

constexpr double seconds_a_day = 86'400;

// strptime would take 3/1/24 for the year 3 and Mar 2024 for the 20th, so the fields' widths pick its format.
// In a shape, 1, 2, 4 and 8 count digits, and M is a word.
struct DateSpelling {
    std::string_view shapes;
    const char* day_first;
    const char* month_first = nullptr;  // if that differs
};

constexpr std::array<DateSpelling, 8> date_spellings{{{"422 412 421 411", "%Y %m %d"},
                                                      {"224 124 214 114", "%d %m %Y", "%m %d %Y"},
                                                      {"222 122 212 112", "%d %m %y", "%m %d %y"},
                                                      {"2M4 1M4", "%d %b %Y"},
                                                      {"2M2 1M2", "%d %b %y"},
                                                      {"M24 M14", "%b %d %Y"},
                                                      {"4M2 4M1", "%Y %b %d"},
                                                      {"8", "%Y%m%d"}}};

struct DateFields {
    std::string shape{};
    std::string spaced{};      // the fields, with a space before each
    std::string separators{};  // between them
};

DateFields take_date_fields(std::string_view& text) {
    DateFields fields;
    while (fields.shape.size() < 3 && fields.shape != "8") {
        const std::size_t gap = fields.shape.empty() ? 0 : text.find_first_not_of(" -/.,");
        if (gap > 2) return {};
        fields.separators += text.substr(0, gap);
        text.remove_prefix(gap);

        const std::string_view word(text.begin(), std::ranges::find_if_not(text, is_ascii_letter));
        text.remove_prefix(word.size());
        const std::string_view field = word.empty() ? take_digits(text) : word;
        if (field.empty() || field.size() > 9) return {};
        fields.shape += word.empty() ? static_cast<char>('0' + field.size()) : 'M';
        fields.spaced.append(" ").append(word.size() == 4 && case_folded(word) == "sept" ? "Sep" : field);
    }
    return fields;
}

const DateSpelling* spelling_of(const DateFields& fields) {
    const auto& [shape, spaced, separators] = fields;
    const bool is_all_digits = shape.size() == 3 && shape.find('M') == std::string::npos;
    // 1.2.10 is a version.
    const bool has_sound_dots =
        separators == ".." && (shape == "222" || shape.find('4') != std::string::npos);
    if (shape.empty() || (is_all_digits && separators != "--" && separators != "//" && !has_sound_dots))
        return nullptr;
    const auto* const found = std::ranges::find_if(date_spellings, [&](const DateSpelling& spelling) {
        return spelling.shapes.find(fields.shape) != std::string_view::npos;
    });
    return found == date_spellings.end() ? nullptr : found;
}

std::optional<chrono::sys_days> day_in(const char* text, const char* format) {
    std::tm read{};
    if (!take_formatted(text, format, read) || *text != '\0') return std::nullopt;
    const auto day = chrono::year(read.tm_year + 1900) / (read.tm_mon + 1) / read.tm_mday;
    return day.ok() && day.year() > chrono::year(0) ? std::optional(chrono::sys_days(day)) : std::nullopt;
}

// strptime knows neither fractions of a second nor the narrow space that some systems put before PM.
std::string plain_time(std::string_view text) {
    constexpr std::string_view narrow_space = "\u202F";
    std::string plain(text);
    if (const std::size_t space = plain.find(narrow_space); space != std::string::npos)
        plain.replace(space, narrow_space.size(), " ");
    if (const std::size_t mark = plain.find_first_of(".,", 7); mark != std::string::npos)
        plain.erase(mark, plain.find_first_not_of("0123456789", mark + 1) - mark);
    return plain;
}

// Of what follows the day.
std::optional<chrono::seconds> time_in(std::string_view text) {
    if (text.empty()) return chrono::seconds(0);
    if (text.starts_with(", ")) text.remove_prefix(1);
    if (text.front() != ' ' && text.front() != 'T') return std::nullopt;
    const std::string plain = plain_time(text.substr(1));
    const char* const compact = text.front() == 'T' ? "%H%M%S" : "%H:%M";
    for (const char* format : {"%H:%M:%S", "%I:%M:%S %p", "%I:%M %p", "%I %p", "%H:%M", compact}) {
        std::tm read{};
        std::tm zone{};
        const char* rest = plain.c_str();
        if (!take_formatted(rest, format, read)) continue;
        for (const char* zone_format : {" UTC", " GMT", " %z"}) take_formatted(rest, zone_format, zone);
        if (*rest == '\0' && read.tm_sec < 60)
            return chrono::hours(read.tm_hour) + chrono::minutes(read.tm_min) + chrono::seconds(read.tm_sec);
    }
    return std::nullopt;
}

std::string_view after_weekday(std::string_view text) {
    const std::size_t comma = text.substr(0, std::string_view("Wednesday, ").size()).find(", ");
    if (comma == std::string_view::npos || is_digit(text.front())) return text;
    const std::string word(text.substr(0, comma));
    const char* rest = word.c_str();
    std::tm read{};
    return take_formatted(rest, "%a", read) && *rest == '\0' ? text.substr(comma + 2) : text;
}

// A run of digits or of letters, or else one byte.
std::string_view take_run(std::string_view& text) {
    const auto is_alike = [first = text.front()](char letter) {
        return is_digit(first) ? is_digit(letter) : is_ascii_letter(first) && is_ascii_letter(letter);
    };
    const std::string_view run(text.begin(), std::find_if_not(text.begin() + 1, text.end(), is_alike));
    text.remove_prefix(run.size());
    return run;
}

std::string directive_for(std::string_view field, char letter) {
    if (letter == 'b') return field.size() == 3 ? "%b" : "%B";
    return fmt::format("%{}{}", field.size() == 1 && letter != 'f' ? "-" : "", letter);
}

// `format` is that of the day's DateSpelling.
std::string day_pattern(std::string_view day, std::string_view format) {
    if (std::ranges::all_of(day, is_digit)) return std::string(format);
    std::string pattern;
    while (!day.empty()) {
        const std::string_view run = take_run(day);
        if (is_digit(run.front()) || is_ascii_letter(run.front())) {
            format.remove_prefix(format.find('%') + 1);
            pattern += directive_for(run, format.front());
        } else {
            pattern += run;
        }
    }
    return pattern;
}

// Of a text that time_in reads.
std::string time_pattern(std::string_view time) {
    const std::string lower = ascii_folded(time);
    const bool has_meridiem = lower.find("am") != std::string::npos || lower.find("pm") != std::string::npos;
    std::string_view letters = has_meridiem ? "IMSf" : "HMSf";
    std::string pattern;
    while (!time.empty()) {
        const std::string_view run = take_run(time);
        if (is_digit(run.front()) && !letters.empty()) {
            pattern +=
                run.size() > 2 && letters.front() == 'H' ? "%H%M%S" : directive_for(run, letters.front());
            letters.remove_prefix(1);
        } else if (has_meridiem && (ascii_folded(run) == "am" || ascii_folded(run) == "pm")) {
            pattern += "%p";
        } else if (run == "+" || run == "-" || (is_ascii_letter(run.front()) && !pattern.empty())) {
            return pattern + "%z";
        } else {
            pattern += run;
        }
    }
    return pattern;
}

DateReadings read_by_shape(std::string_view text) {
    text = after_weekday(text);
    const DateFields fields = take_date_fields(text);
    const DateSpelling* const spelling = spelling_of(fields);
    const auto time = spelling != nullptr ? time_in(text) : std::nullopt;
    if (!time) return {};

    const auto read = [&](const char* format) {
        const auto day = day_in(fields.spaced.c_str() + 1, format);
        return day ? std::optional(moment_of(*day + *time)) : std::nullopt;
    };
    DateReadings readings{.day_first = read(spelling->day_first),
                          .needs_order = spelling->month_first != nullptr,
                          .has_short_year = std::string_view(spelling->day_first).ends_with("%y")};
    readings.month_first = readings.needs_order ? read(spelling->month_first) : readings.day_first;
    if (fields.shape == "222") readings.year_first = read("%y %m %d");
    return readings;
}

template <typename Formats>
DateReadings read_by_format(std::string_view text, const Formats& formats) {
    for (const std::string_view format : formats) {
        const std::optional<ClockTime> time = match_format(text, format);
        if (!time) continue;
        return {.day_first = moment_of(*time),
                .month_first = moment_of(*time),
                .format = format,
                .has_short_year = format.find("%y") != std::string_view::npos};
    }
    return {};
}

std::string without_ending(std::string text, std::string_view of_a_day, std::string_view of_a_minute) {
    if (text.ends_with(of_a_day)) return text.substr(0, text.size() - of_a_day.size());
    if (text.ends_with(of_a_minute)) text.resize(text.size() - of_a_minute.size());
    return text;
}

}  // namespace

double moment_of(ClockTime time) {
    return static_cast<double>(time.time_since_epoch().count()) / seconds_a_day;
}

ClockTime clock_time_of(double moment) {
    using chrono::sys_days;
    using chrono::year;
    // A model file may hold any bound.
    moment = std::clamp(moment, moment_of(sys_days(year(0) / 1 / 1)),
                        moment_of(sys_days(year(10'000) / 1 / 1) - chrono::seconds(1)));
    const ClockTime nearest{chrono::seconds(std::llround(moment * seconds_a_day))};
    return moment_of(nearest) > moment ? nearest - chrono::seconds(1) : nearest;
}

int year_of(double moment) {
    return static_cast<int>(
        chrono::year_month_day(chrono::floor<chrono::days>(clock_time_of(moment))).year());
}

int year_today() {
    return year_of(moment_of(std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now())));
}

std::optional<int> first_of_short_years(const std::set<int>& years, int this_year) {
    constexpr int last_usual = (usual_first_year + 99) % 100;
    const int now = this_year % 100;
    if (years.upper_bound(now) == years.upper_bound(last_usual)) return usual_first_year;
    int first = 0;
    int widest = 0;
    for (int before = *years.rbegin() - 100; const int year : years) {
        if (year - before > widest) first = year;
        widest = std::max(widest, year - std::exchange(before, year));
    }
    first += *years.rbegin() > last_usual || first != *years.begin() ? 1900 : 2000;
    int reached = first < this_year ? this_year : this_year - 5;
    for (int year = first; year < first + 100; ++year) {
        if (years.contains(year % 100) && year > reached + 10) return std::nullopt;
        if (years.contains(year % 100)) reached = std::max(reached, year);
    }
    // Years that all lie far ahead are as likely a century back.
    if (first > this_year && reached > this_year + 15) return std::nullopt;
    return widest > 2 ? std::optional(first) : std::nullopt;
}

std::optional<int> first_year_around(int least, int most, int this_year) {
    if (most - least >= 100 || least < 1900 || most >= 2100) return std::nullopt;
    const int centred =
        std::clamp((least + most) / 2 - 50, std::min(this_year - 99, usual_first_year), usual_first_year);
    return std::max(std::min(centred, least), most - 99);
}

std::optional<double> DateReadings::in(std::optional<DateOrder> order) const {
    if (order == DateOrder::ymd && needs_order && has_short_year) return year_first;
    if (order && order != DateOrder::ymd) return order == DateOrder::dmy ? day_first : month_first;
    if (is_ambiguous()) return std::nullopt;
    return day_first ? day_first : month_first;
}

DateReadings parse_basic_date(std::string_view text) {
    DateReadings readings = read_by_shape(text);
    readings.year_first.reset();
    return readings;
}

DateReadings parse_date(std::string_view text, std::span<const std::string> formats) {
    constexpr std::size_t longest = 100;
    if (text.size() > longest || std::ranges::none_of(text, is_digit)) return {};
    DateReadings readings = read_by_format(text, formats);
    if (readings.is_date()) return readings;
    const std::optional<ZonedText> zoned = split_off_zone(text);
    if (zoned) readings = read_by_format(text = zoned->rest, formats);
    if (!readings.is_date()) readings = read_by_shape(text);
    if (!readings.is_date()) {
        readings = read_by_format(text, known_date_formats);
        // 4711-03 is a part number, and 1/1000 a ratio.
        if (const int year = year_of(readings.day_first.value_or(0)); year < 1800 || year > 2199) return {};
    }
    if (zoned) readings.utc_offset = zoned->utc_offset;
    return readings;
}

std::optional<Moment> DateConvention::moment_of(const DateReadings& readings) const {
    const std::optional<double> written = readings.in(order);
    if (!written) return std::nullopt;
    ClockTime time = clock_time_of(*written);
    if (readings.has_short_year && first_year != usual_first_year) {
        const auto midnight = chrono::floor<chrono::days>(time);
        const chrono::year_month_day day(midnight);
        const int year = first_year + ((static_cast<int>(day.year()) - first_year) % 100 + 100) % 100;
        const auto moved = chrono::year(year) / day.month() / day.day();
        if (!moved.ok()) return std::nullopt;
        time += chrono::sys_days(moved) - midnight;
    }
    const chrono::minutes ahead(utc_offset && readings.utc_offset ? *readings.utc_offset - *utc_offset : 0);
    return Moment{id3::moment_of(time - ahead), id3::moment_of(time)};
}

std::optional<std::string> date_pattern_of(std::string_view text, std::optional<DateOrder> order) {
    const std::string_view date = after_weekday(text);
    std::string_view time = date;
    const DateSpelling* const spelling = spelling_of(take_date_fields(time));
    if (spelling == nullptr || !time_in(time) || (spelling->month_first != nullptr && !order))
        return std::nullopt;
    const char* format = spelling->day_first;
    if (spelling->month_first != nullptr && order == DateOrder::mdy) format = spelling->month_first;
    if (spelling->month_first != nullptr && order == DateOrder::ymd) {
        if (!std::string_view(format).ends_with("%y")) return std::nullopt;
        format = "%y %m %d";
    }
    return (date.size() < text.size() ? "%a, " : "") +
           day_pattern(date.substr(0, date.size() - time.size()), format) + time_pattern(time);
}

std::string format_in_full(double moment) {
    const ClockTime time = clock_time_of(moment);
    const auto midnight = chrono::floor<chrono::days>(time);
    const chrono::year_month_day day(midnight);
    const chrono::hh_mm_ss clock(time - midnight);
    return fmt::format("{:04}-{:02}-{:02} {:02}:{:02}:{:02}", static_cast<int>(day.year()),
                       static_cast<unsigned>(day.month()), static_cast<unsigned>(day.day()),
                       clock.hours().count(), clock.minutes().count(), clock.seconds().count());
}

std::string format_moment(double moment) {
    return without_ending(format_in_full(moment), " 00:00:00", ":00");
}

std::string format_bound(double bound) {
    return without_ending(format_in_full(bound), " 23:59:59", ":59");
}

std::optional<Period> parse_period(std::string_view text) {
    using namespace std::chrono_literals;
    std::string layout(text);
    std::ranges::replace_if(layout, is_digit, '0');
    std::ranges::replace(layout, 'T', ' ');
    const std::chrono::seconds length = layout == "0000-00-00"            ? 24h
                                        : layout == "0000-00-00 00:00"    ? 1min
                                        : layout == "0000-00-00 00:00:00" ? 1s
                                                                          : 0s;
    const std::optional<double> first = length > 0s ? parse_date(text).in(std::nullopt) : std::nullopt;
    if (!first) return std::nullopt;
    const ClockTime before = clock_time_of(*first) - 1s;
    return Period{moment_of(before), moment_of(before + length)};
}

}  // namespace id3
