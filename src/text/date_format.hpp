// Date patterns as strftime writes them, such as %d/%m/%Y, and the time zones that may follow a time.
#pragma once

#include <array>
#include <chrono>
#include <ctime>
#include <id3/options.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace id3 {

using ClockTime = std::chrono::sys_seconds;

// Where a year of two digits lies unless something says otherwise, as in POSIX.
constexpr int usual_first_year = 1969;

// The pattern of a spreadsheet's day numbers, such as 45352.5.
constexpr std::string_view excel_format = "excel";

// A pattern as it was given, in the few directives that match_format takes.
struct DatePattern {
    std::string format{};
    std::optional<int> first_year{};  // from %1930y

    // The order of its day, month and year, if it has a month in digits and does not start with %Y.
    [[nodiscard]] std::optional<DateOrder> order() const;
};

// Takes strftime's notation, or Java's (yyyy-MM-dd) if the text has no %. Empty if it has a field that is
// unknown, or names no year.
std::optional<DatePattern> parse_date_pattern(std::string_view text);

// Takes what the format matches from the start of the text. Names are English whatever the program's locale.
bool take_formatted(const char*& text, const char* format, std::tm& into);

// The whole text must fit. Names are English, and a second's fraction is dropped.
std::optional<ClockTime> match_format(std::string_view text, std::string_view format);

// What other programs write, beside the spellings that parse_date knows by their shape.
constexpr std::array<std::string_view, 21> known_date_formats{
    // Months
    "%Y-%m", "%Y/%m", "%YM%m", "%m/%Y", "%m-%Y", "%b %Y", "%b-%Y", "%b-%y", "%Y-%b",
    // SAS, Oracle and web servers
    "%d%b%y:%H:%M:%S", "%d%b%Y:%H:%M:%S", "%d%b%Y:%H:%M:%S.%f", "%d-%b-%y %I.%M.%S.%f %p",
    "%d-%b-%y %I.%M.%S %p", "%d-%b-%Y %I.%M.%S.%f %p", "%d/%b/%Y:%H:%M:%S",
    // The date command and JavaScript
    "%a %b %d %H:%M:%S %Y", "%a %b %d %I:%M:%S %p %Y", "%a %d %b %Y %H:%M:%S", "%a %d %b %Y %I:%M:%S %p",
    "%a %b %d %Y %H:%M:%S"};

struct NamedZone {
    std::string_view name;
    int utc_offset;  // in minutes
};

constexpr std::array<NamedZone, 30> named_zones{
    {{"Z", 0},       {"UTC", 0},    {"GMT", 0},    {"EST", -300}, {"EDT", -240}, {"CST", -360},
     {"CDT", -300},  {"MST", -420}, {"MDT", -360}, {"PST", -480}, {"PDT", -420}, {"AKST", -540},
     {"AKDT", -480}, {"HST", -600}, {"WET", 0},    {"WEST", 60},  {"BST", 60},   {"CET", 60},
     {"CEST", 120},  {"EET", 120},  {"EEST", 180}, {"MSK", 180},  {"IST", 330},  {"SGT", 480},
     {"JST", 540},   {"KST", 540},  {"AEST", 600}, {"AEDT", 660}, {"NZST", 720}, {"NZDT", 780}}};

struct ZonedText {
    std::string rest{};  // the text without its zone
    int utc_offset = 0;
};

// Finds a zone such as Z, +09:00, GMT+1 or EST after a time. Only a year or a remark in brackets may follow.
std::optional<ZonedText> split_off_zone(std::string_view text);

}  // namespace id3
