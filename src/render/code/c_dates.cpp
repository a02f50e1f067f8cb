#include "render/code/c_dates.hpp"

#include "render/code/source_code.hpp"
#include "table/date_parts.hpp"
#include "text/date.hpp"

namespace id3 {

// Its names are in capitals, which no column's variable is.
void write_c_date_reader(Output& out, const MissingMarkers& missing) {
    std::string marker_tests;
    for (const double marker : missing.moments())
        marker_tests += fmt::format("    if (moment == {}) return missing;\n", double_literal(marker));
    out.print(R"(// Whether the text starts as the pattern does, in which 9 is any digit.
static int ID3_FITS(const char *text, const char *pattern) {{
    for (; *pattern; ++text, ++pattern) {{
        if (*pattern == '9' ? *text < '0' || *text > '9' : *text != *pattern) return 0;
    }}
    return 1;
}}

static long ID3_PAIR(const char *digits) {{
    return 10 * (digits[0] - '0') + (digits[1] - '0');
}}

// The second of the day in what follows a date, or -1. A fraction and a zone are passed over.
static long ID3_TIME(const char *text) {{
    if (!*text) return 0;
    if ((*text != ' ' && *text != 'T') || !ID3_FITS(text + 1, "99:99")) return -1;
    if (text[6 + strspn(text + 6, "{0}")]) return -1;
    const long hour = ID3_PAIR(text + 1), minute = ID3_PAIR(text + 4);
    const long second = ID3_FITS(text + 6, ":99") ? ID3_PAIR(text + 7) : 0;
    return hour < 24 && minute < 60 && second < 60 ? 3600 * hour + 60 * minute + second : -1;
}}

struct id3_date {{
    double moment;  // in days since 1970-01-01
    const char *weekday, *month;
    double hour;
}};

// All is missing unless the cell is a date in ISO 8601.
static struct id3_date ID3_DATE(const char *cell) {{
    static const char weekdays[][4] = {{"Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"}};
    static const char months[][4] = {{"Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"}};
    static const long days_before[] = {{0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365}};
    const struct id3_date missing = {{(double)NAN, "", "", (double)NAN}};
    if (!cell || !ID3_FITS(cell, "9999-99-99")) return missing;
    const long year = 100 * ID3_PAIR(cell) + ID3_PAIR(cell + 2), month = ID3_PAIR(cell + 5), day = ID3_PAIR(cell + 8);
    const long second = ID3_TIME(cell + 10), hour = second / 3600;
    const int has_leap_day = month == 2 && year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    if (year < 1 || month < 1 || month > 12 || day < 1 || second < 0) return missing;
    if (day > days_before[month] - days_before[month - 1] + has_leap_day) return missing;

    const long februaries = month > 2 ? year : year - 1;
    const long count = 365 * year + februaries / 4 - februaries / 100 + februaries / 400 + days_before[month - 1] + day;
    const double moment = ((double)(count - 719528) * 86400 + (double)second) / 86400;
{1}    const struct id3_date date = {{moment, weekdays[(count + 5) % 7], months[month - 1], (double)hour}};
    return date;
}}

)",
              iso_time_ending, marker_tests);
}

std::string c_date_cell(DatePart part, std::string_view member) {
    return fmt::format("ID3_DATE(row->{}).{}", member, name_of(part));
}

std::string c_moment(double moment) {
    return fmt::format("{} /* {} */", double_literal(moment), format_in_full(moment));
}

}  // namespace id3
