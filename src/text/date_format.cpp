#include "text/date_format.hpp"

#include <algorithm>
#include <charconv>
#include <clocale>
#include <ctime>

#include "text/number.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

struct Directive {
    std::string_view written;
    std::string_view meaning;
};

// Zones have no directive, since split_off_zone finds them in any text.
constexpr std::array<Directive, 25> strftime_directives{
    {{"Y", "%Y"},       {"y", "%y"},       {"m", "%m"},       {"d", "%d"}, {"e", "%d"},
     {"j", "%j"},       {"b", "%b"},       {"B", "%b"},       {"h", "%b"}, {"a", "%a"},
     {"A", "%a"},       {"H", "%H"},       {"k", "%H"},       {"I", "%I"}, {"l", "%I"},
     {"M", "%M"},       {"S", "%S"},       {"f", "%f"},       {"p", "%p"}, {"s", "%s"},
     {"F", "%Y-%m-%d"}, {"D", "%m/%d/%y"}, {"T", "%H:%M:%S"}, {"z", ""},   {"Z", ""}}};

// A run of letters takes the first entry that it starts with.
constexpr std::array<Directive, 20> java_fields{
    {{"yyy", "%Y"}, {"yy", "%y"},  {"y", "%Y"}, {"YYY", "%Y"}, {"YY", "%y"}, {"MMM", "%b"}, {"M", "%m"},
     {"d", "%d"},   {"DDD", "%j"}, {"D", "%d"}, {"E", "%a"},   {"H", "%H"},  {"h", "%I"},   {"m", "%M"},
     {"s", "%S"},   {"S", "%f"},   {"a", "%p"}, {"z", ""},     {"Z", ""},    {"X", ""}}};

int number_of(std::string_view digits) {
    int number = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return number;
}

std::optional<DatePattern> from_strftime(std::string_view text) {
    DatePattern pattern;
    for (std::size_t sign = 0; (sign = text.find('%')) != std::string_view::npos;) {
        pattern.format += text.substr(0, sign);
        text.remove_prefix(std::min(text.find_first_not_of("-_^:", sign + 1), text.size()));
        const std::string_view year = take_digits(text);
        const auto* const found =
            std::ranges::find(strftime_directives, text.substr(0, 1), &Directive::written);
        if (found == strftime_directives.end()) return std::nullopt;
        if (!year.empty() &&
            (year.size() != 4 || year.front() == '0' || year > "9900" || text.front() != 'y'))
            return std::nullopt;
        if (!year.empty()) pattern.first_year = number_of(year);
        pattern.format += found->meaning;
        text.remove_prefix(1);
    }
    pattern.format += text;
    return pattern;
}

std::optional<DatePattern> from_java(std::string_view text) {
    DatePattern pattern;
    for (bool is_quoted = false; !text.empty();) {
        const char first = text.front();
        std::size_t length = 1;
        if (first == '\'') {
            is_quoted = !is_quoted;
        } else if (is_quoted || !is_ascii_letter(first) || first == 'T') {
            pattern.format += first;
        } else {
            length = std::min(text.find_first_not_of(first), text.size());
            const auto* const found = std::ranges::find_if(
                java_fields, [&](const Directive& field) { return text.starts_with(field.written); });
            if (found == java_fields.end()) return std::nullopt;
            pattern.format += found->meaning;
        }
        text.remove_prefix(length);
    }
    return pattern;
}

// Of a count of seconds or days since the epoch. strptime's own %s goes through the machine's time zone.
std::optional<ClockTime> from_count(std::string_view text, std::chrono::sys_days epoch, double seconds_each) {
    constexpr double end_of_9999 = 253'402'300'800;
    const double seconds = parse_number(text).value_or(-1) * seconds_each;
    if (seconds < 0 || seconds >= end_of_9999) return std::nullopt;
    // A fraction of a day is only near its second.
    return epoch +
           std::chrono::seconds(static_cast<std::int64_t>(seconds_each > 1 ? seconds + 0.5 : seconds));
}

// Removes and returns the letters or other bytes at the end that pass the test.
template <typename Test>
std::string_view take_last(std::string_view& text, const Test& test) {
    const std::string_view last(std::find_if_not(text.rbegin(), text.rend(), test).base(), text.end());
    text.remove_suffix(last.size());
    return last;
}

// +9, +09, +0900, +5:30 or +05:30, in minutes.
std::optional<int> take_last_offset(std::string_view& text) {
    constexpr int most_hours = 14;
    std::string_view rest = text;
    std::string digits(take_last(rest, [](char letter) { return is_digit(letter) || letter == ':'; }));
    std::erase(digits, ':');
    if (digits.empty() || digits.size() > 4 || !(rest.ends_with('+') || rest.ends_with('-')))
        return std::nullopt;
    const int clock = number_of(digits) * (digits.size() > 2 ? 1 : 100);
    if (clock / 100 > most_hours || clock % 100 >= 60) return std::nullopt;
    text = rest.substr(0, rest.size() - 1);
    return (rest.ends_with('-') ? -1 : 1) * (clock / 100 * 60 + clock % 100);
}

bool has_a_time(std::string_view text) {
    const std::string lower = ascii_folded(text);
    const auto is_t_and_digit = [](char first, char second) { return first == 't' && is_digit(second); };
    return lower.find(':') != std::string::npos || lower.ends_with("am") || lower.ends_with("pm") ||
           (lower.size() > 8 &&
            std::adjacent_find(lower.begin() + 8, lower.end(), is_t_and_digit) != lower.end());
}

}  // namespace

std::optional<DateOrder> DatePattern::order() const {
    const std::size_t day = format.find("%d");
    const std::size_t month = format.find("%m");
    if (day == std::string::npos || month == std::string::npos || format.find("%Y") < month)
        return std::nullopt;
    if (format.find("%y") < month && month < day) return DateOrder::ymd;
    return day < month ? DateOrder::dmy : DateOrder::mdy;
}

std::optional<DatePattern> parse_date_pattern(std::string_view text) {
    if (text == excel_format) return DatePattern{std::string(text)};
    auto pattern = text.find('%') != std::string_view::npos ? from_strftime(text) : from_java(text);
    if (!pattern || find_invalid_text(text)) return std::nullopt;
    pattern->format = std::string(trimmed(pattern->format));
    const auto count = [&](std::string_view directive) {
        const std::size_t first = pattern->format.find(directive);
        return first == std::string::npos ? 0 : first == pattern->format.rfind(directive) ? 1 : 2;
    };
    const auto is_repeated = [&](const Directive& each) {
        return each.meaning.size() == 2 && count(each.meaning) > 1;
    };
    const bool names_a_day = count("%Y") + count("%y") == 1 && count("%s") == 0 &&
                             count("%d") <= count("%m") + count("%b") && count("%I") == count("%p") &&
                             std::ranges::none_of(strftime_directives, is_repeated);
    return names_a_day || pattern->format == "%s" ? pattern : std::nullopt;
}

bool take_formatted(const char*& text, const char* format, std::tm& into) {
    static auto* const english = newlocale(LC_ALL_MASK, "C", nullptr);
    const char* const rest = strptime_l(text, format, &into, english);
    if (rest != nullptr) text = rest;
    return rest != nullptr;
}

std::optional<ClockTime> match_format(std::string_view text, std::string_view format) {
    namespace chrono = std::chrono;
    if (format == "%s") return from_count(text, chrono::year(1970) / 1 / 1, 1);
    if (format == excel_format) return from_count(text, chrono::year(1899) / 12 / 30, 86'400);
    const std::string whole(text);
    std::tm read{};
    read.tm_mday = format.find("%j") == std::string_view::npos ? 1 : 0;
    // strptime has no %f, so the pattern is matched with the fraction that the text may have in its place.
    std::string plain(format);
    if (const std::size_t fraction = format.find("%f"); fraction != std::string_view::npos) {
        std::tm before{};
        const char* digits = whole.c_str();
        if (!take_formatted(digits, plain.substr(0, fraction).c_str(), before)) return std::nullopt;
        std::string_view rest = digits;
        const std::string_view written = take_digits(rest);
        if (written.empty()) return std::nullopt;
        plain.replace(fraction, 2, written);
    }
    const char* rest = whole.c_str();
    if (!take_formatted(rest, plain.c_str(), read)) return std::nullopt;
    if (rest != whole.c_str() + whole.size() || read.tm_sec >= 60) return std::nullopt;
    const auto day = chrono::year(read.tm_year + 1900) / (read.tm_mon + 1) / read.tm_mday;
    // %Y would take 24 for the year 24.
    if (!day.ok() || day.year() < chrono::year(1000)) return std::nullopt;
    return chrono::sys_days(day) + chrono::hours(read.tm_hour) + chrono::minutes(read.tm_min) +
           chrono::seconds(read.tm_sec);
}

std::optional<ZonedText> split_off_zone(std::string_view text) {
    const auto is_space = [](char letter) { return letter == ' '; };
    if (text.ends_with(')')) text = text.substr(0, text.rfind(" ("));
    std::string_view year = text.substr(text.size() - std::min<std::size_t>(text.size(), 5));
    if (!year.starts_with(' ') || !std::ranges::all_of(year.substr(1), is_digit)) year = {};
    text.remove_suffix(year.size());

    std::optional<int> offset = take_last_offset(text);
    take_last(text, is_space);
    std::string_view before_name = text;
    const std::string_view name =
        take_last(before_name, [](char letter) { return letter >= 'A' && letter <= 'Z'; });
    const auto* const zone = std::ranges::find(named_zones, name, &NamedZone::name);
    if (zone != named_zones.end()) {
        offset = offset.value_or(zone->utc_offset);
        text = before_name;
        take_last(text, is_space);
    }
    if (!offset || !has_a_time(text)) return std::nullopt;
    return ZonedText{std::string(text).append(year), *offset};
}

}  // namespace id3
