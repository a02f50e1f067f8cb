#include "render/code/c_dates.hpp"

#include "render/code/source_code.hpp"
#include "text/date.hpp"
#include "text/option.hpp"

namespace id3 {
namespace {

// It reads the spellings of text/date.cpp, and must change with them. Its names are in capitals, which no
// column's variable is.
constexpr std::string_view c_date_parser =
    R"(static const char *const ID3_WEEKDAYS[] = {"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday", NULL};
static const char *const ID3_MONTHS[] = {"january", "february", "march", "april", "may", "june", "july", "august",
                                         "september", "october", "november", "december", NULL};

// The next three take what they read from the start of a text in lower case.
static int ID3_TAKE(const char **text, const char *word) {
    const int is_there = strncmp(*text, word, strlen(word)) == 0;
    if (is_there) *text += strlen(word);
    return is_there;
}

// Returns how many digits there were.
static int ID3_DIGITS(const char **text, long *number) {
    int count = 0;
    for (*number = 0; **text >= '0' && **text <= '9'; ++*text) {
        if (++count < 10) *number = 10 * *number + (**text - '0');
    }
    return count;
}

// The place of a name, counted from 1, or 0. It may be cut to three letters.
static long ID3_NAME(const char **text, const char *const *names) {
    const size_t size = strspn(*text, "abcdefghijklmnopqrstuvwxyz");
    for (long i = 0; names[i]; ++i) {
        const int may_end = size == 3 || size == strlen(names[i]) || (size == 4 && **text == 's' && (*text)[1] == 'e');
        if (!may_end || strncmp(*text, names[i], size) != 0) continue;
        *text += size;
        return i + 1;
    }
    return 0;
}

// The second of the day in what follows a date, or -1. A fraction and a zone are passed over.
static long ID3_TIME(const char *text) {
    long hour = 0, minute = 0, second = 0, ignored = 0;
    if (!*text) return 0;
    if (!ID3_TAKE(&text, ", ") && !ID3_TAKE(&text, " ") && !ID3_TAKE(&text, "t")) return -1;
    text += strspn(text, " ");
    const int digits = ID3_DIGITS(&text, &hour);
    const int has_minutes = digits == 6 || ID3_TAKE(&text, ":");
    if (digits == 6) {
        second = hour % 100;
        minute = hour / 100 % 100;
        hour /= 10000;
    } else if (digits == 0 || digits > 2 || (has_minutes && !ID3_DIGITS(&text, &minute))) {
        return -1;
    } else if (ID3_TAKE(&text, ":")) {
        if (!ID3_DIGITS(&text, &second)) return -1;
        if (ID3_TAKE(&text, ".") || ID3_TAKE(&text, ",")) ID3_DIGITS(&text, &ignored);
    }
    while (ID3_TAKE(&text, " ") || ID3_TAKE(&text, "\342\200\257")) continue;
    const int is_pm = ID3_TAKE(&text, "pm"), is_of_12 = is_pm || ID3_TAKE(&text, "am");
    if (is_of_12 ? hour < 1 || hour > 12 : !has_minutes) return -1;
    if (is_of_12) hour = hour % 12 + 12 * is_pm;
    while (ID3_TAKE(&text, " ") || ID3_TAKE(&text, "utc") || ID3_TAKE(&text, "gmt") || ID3_TAKE(&text, "z")) continue;
    if ((*text == '+' || *text == '-') && text[1]) text += 1 + strspn(text + 1, "0123456789:");
    return !*text && hour < 24 && minute < 60 && second < 60 ? 3600 * hour + 60 * minute + second : -1;
}

// Which of a date's fields is the year, the month and the day, as in "dmy"; or NULL. Its shape has each field's
// digits, or M for a word.
static const char *ID3_ROLES(const char *shape, const char *gaps, const char *order) {
    const int has_sound_dots = strcmp(gaps, "..") == 0 && (strchr(shape, '4') || strcmp(shape, "222") == 0);
    if (!strchr(shape, 'M') && strcmp(gaps, "--") != 0 && strcmp(gaps, "//") != 0 && !has_sound_dots) return NULL;
    if (strstr("422 412 421 411 4M2 4M1", shape)) return "ymd";
    if (strstr("224 124 214 114 222 122 212 112", shape)) return order;
    return strstr("2M4 1M4 2M2 1M2", shape) ? "dmy" : strstr("M24 M14", shape) ? "mdy" : NULL;
}

struct id3_date {
    double moment;  // in days since 1970-01-01
    const char *weekday, *month;
    double hour;
    int is_unreadable;
};

static const struct id3_date ID3_NO_DATE = {(double)NAN, "", "", (double)NAN, 0};

static struct id3_date ID3_CALENDAR(long year, long month, long day, long second) {
    static const char weekdays[][4] = {"Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"};
    static const char months[][4] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
    static const long days_before[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365};
    const int has_leap_day = month == 2 && year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    if (year < 1 || month < 1 || month > 12 || day < 1 || second < 0) return ID3_NO_DATE;
    if (day > days_before[month] - days_before[month - 1] + has_leap_day) return ID3_NO_DATE;
    const long februaries = month > 2 ? year : year - 1, hour = second / 3600;
    const long count = 365 * year + februaries / 4 - februaries / 100 + februaries / 400 + days_before[month - 1] + day;
    const double moment = ((double)(count - 719528) * 86400 + (double)second) / 86400;
    const struct id3_date date = {moment, weekdays[(count + 5) % 7], months[month - 1], (double)hour, 0};
    return date;
}

static struct id3_date ID3_PARSE(const char *text, const char *order) {
    const char *after_weekday = text;
    char shape[4] = "", gaps[5] = "";
    long fields[3] = {0, 0, 0};
    if (ID3_NAME(&after_weekday, ID3_WEEKDAYS) && ID3_TAKE(&after_weekday, ", ")) text = after_weekday;
    for (size_t i = 0, used = 0; i < 3; ++i) {
        for (int size = 0; i > 0 && size < 2 && strspn(text, " -/.,") > 0; ++size) gaps[used++] = *text++;
        const int digits = ID3_DIGITS(&text, &fields[i]);
        if (i == 0 && digits == 8)
            return ID3_CALENDAR(fields[0] / 10000, fields[0] / 100 % 100, fields[0] % 100, ID3_TIME(text));
        if (digits == 0) fields[i] = ID3_NAME(&text, ID3_MONTHS);
        shape[i] = "M12345"[digits < 5 ? digits : 5];
    }
    const char *const roles = ID3_ROLES(shape, gaps, order);
    if (!roles) return ID3_NO_DATE;
    long year = fields[strcspn(roles, "y")];
    if (shape[strcspn(roles, "y")] == '2') year += year < 69 ? 2000 : 1900;
    return ID3_CALENDAR(year, fields[strcspn(roles, "m")], fields[strcspn(roles, "d")], ID3_TIME(text));
}

)";

}  // namespace

void write_c_date_reader(Output& out, const MissingMarkers& missing) {
    std::string marker_tests;
    for (const double marker : missing.moments())
        marker_tests += fmt::format("    if (date.moment == {}) return ID3_NO_DATE;\n", c_moment(marker));
    out.write(c_date_parser);
    out.print(
        R"(// `order` is "dmy", "mdy" or NULL. A word counts as missing. So does a cell with a digit that is no date, but
// only if training met such `strays` too.
static struct id3_date ID3_DATE(const char *cell, const char *order, int strays) {{
    char text[128] = "";
    if (!cell) return ID3_NO_DATE;
    const size_t size = ID3_TRIM(&cell);
    if (ID3_IS_MARKER(cell, size)) return ID3_NO_DATE;
    for (size_t i = 0; i < size && size < sizeof text; ++i) text[i] = ID3_LOWER(cell[i]);
    const struct id3_date first = ID3_PARSE(text, order ? order : "dmy"), other = order ? first : ID3_PARSE(text, "mdy");
    struct id3_date date = isnan(first.moment) ? other : first;
    const int is_ambiguous = first.moment < other.moment || first.moment > other.moment;
    date.is_unreadable = is_ambiguous || (isnan(date.moment) && !strays && strpbrk(cell, "0123456789"));
{}    return date;
}}

)",
        marker_tests);
}

std::string c_date(const ColumnInfo& column, std::string_view member) {
    const std::optional<DateOrder> order = column.date.value().order;
    return fmt::format("ID3_DATE(row->{}, {}, {:d})", member,
                       order ? fmt::format("\"{}\"", name_in(date_order_names, *order)) : "NULL",
                       column.notation.has_invalid_cells);
}

std::string c_moment(double moment) {
    return fmt::format("{} /* {} */", double_literal(moment), format_in_full(moment));
}

}  // namespace id3
