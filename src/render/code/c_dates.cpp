#include "render/code/c_dates.hpp"

#include "render/code/c_row.hpp"
#include "text/date.hpp"
#include "text/message.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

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
    if (strstr("224 124 214 114 222 122 212 112", shape)) return *order != 'y' || strcmp(shape, "222") == 0 ? order : NULL;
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

// How training's cells were written.
struct id3_convention {
    const char *order;    // "dmy", "mdy", "ymd" or NULL
    const char *formats;  // as for strptime, each with a line end behind it
    long first_year;      // of the hundred that two digits can mean
    int has_zone, utc_offset;
    int strays;  // some had a digit, and were no dates
};

static long ID3_YEAR(long two_digits, long first_year) {
    return first_year + (two_digits + 100 - first_year % 100) % 100;
}

static struct id3_date ID3_BY_SHAPE(const char *text, const char *order, long first_year) {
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
    if (shape[strcspn(roles, "y")] == '2') year = ID3_YEAR(year, first_year);
    return ID3_CALENDAR(year, fields[strcspn(roles, "m")], fields[strcspn(roles, "d")], ID3_TIME(text));
}

// By the first of the formats that fits.
static struct id3_date ID3_BY_FORMAT(const char *whole, const char *formats, long first_year) {
    for (; *formats; formats = strchr(formats, '\n') + 1) {
        const char *text = whole, *format = formats, *const fields = "YymdHIMSf";
        long values[9] = {0, -1, 1, 1, 0, -1, 0, 0, 0}, is_pm = 0;
        for (int fits = 1; fits && *format != '\n'; format += fits) {
            if (*format == ' ') {
                text += strspn(text, " ");
            } else if (*format != '%') {
                fits = *text && *text++ == ID3_LOWER(*format);
            } else if (*++format == 'a' || *format == 'b') {
                const long place = ID3_NAME(&text, *format == 'a' ? ID3_WEEKDAYS : ID3_MONTHS);
                if (*format == 'b') values[2] = place;
                fits = place > 0;
            } else if (*format == 'p') {
                is_pm = ID3_TAKE(&text, "pm");
                fits = is_pm || ID3_TAKE(&text, "am");
            } else {
                long *const value = &values[strchr(fields, *format) - fields];
                int room = *format == 'Y' ? 4 : *format == 'f' ? 99 : 2;
                fits = *text >= '0' && *text <= '9';
                for (*value = 0; room-- > 0 && *text >= '0' && *text <= '9'; ++text) *value = *value % 1000 * 10 + (*text - '0');
            }
        }
        const long year = values[1] < 0 ? values[0] : ID3_YEAR(values[1], first_year);
        const long hour = values[5] < 0 ? values[4] : values[5] >= 1 && values[5] <= 12 ? values[5] % 12 + 12 * is_pm : 24;
        if (*format != '\n' || *text || year < 1000 || hour > 23 || values[6] > 59 || values[7] > 59) continue;
        const struct id3_date date = ID3_CALENDAR(year, values[2], values[3], 3600 * hour + 60 * values[6] + values[7]);
        if (!isnan(date.moment)) return date;
    }
    return ID3_NO_DATE;
}

// Cuts out a zone such as z, +09:00, gmt+1 or est after a time, and says whether it gave `minutes`.
static int ID3_CUT_ZONE(char *text, long *minutes) {
    size_t end = strlen(text), start, digits = 0;
    int is_known = 0;
    long clock = 0;
    if (end > 0 && text[end - 1] == ')' && strstr(text, " (")) end = (size_t)(strstr(text, " (") - text);
    const size_t year_size = end > 5 && text[end - 5] == ' ' && strspn(text + end - 4, "0123456789") == 4 ? 5 : 0;
    const size_t year = end -= year_size;
    for (start = end; start > 0 && strchr("0123456789:", text[start - 1]);) --start;
    for (size_t i = start; i < end; ++i) {
        if (text[i] != ':' && ++digits < 5) clock = 10 * clock + (text[i] - '0');
    }
    if (digits < 3) clock *= 100;
    if (digits >= 1 && digits <= 4 && start > 0 && strchr("+-", text[start - 1]) && clock < 1500 && clock % 100 < 60) {
        *minutes = (text[start - 1] == '-' ? -1 : 1) * (clock / 100 * 60 + clock % 100);
        end = start - 1;
        is_known = 1;
    }
    while (end > 0 && text[end - 1] == ' ') --end;
    for (start = end; start > 0 && text[start - 1] >= 'a' && text[start - 1] <= 'z';) --start;
    int is_named = 0;
    for (const struct id3_zone *zone = ID3_ZONES; zone->name; ++zone) {
        if (strlen(zone->name) != end - start || strncmp(zone->name, text + start, end - start) != 0) continue;
        if (!is_known) *minutes = zone->minutes;
        is_known = is_named = 1;
    }
    for (end = is_named ? start : end; end > 0 && text[end - 1] == ' ';) --end;
    const int has_time = memchr(text, ':', end) || (end > 9 && (memchr(text + 8, 't', end - 8) || text[end - 1] == 'm'));
    if (!has_time || !is_known) return 0;
    memmove(text + end, text + year, year_size);
    text[end + year_size] = '\0';
    return 1;
}

)";

double start_of_year(int year) {
    return moment_of(std::chrono::sys_days(std::chrono::year(year) / 1 / 1));
}

}  // namespace

void write_c_date_reader(Output& out, const Schema& schema) {
    std::string marker_tests;
    for (const double marker : schema.missing.moments())
        marker_tests += fmt::format("    if (date.moment == {}) return ID3_NO_DATE;\n", c_moment(marker));
    out.write("static const char ID3_FORMATS[] = \"\"");
    for (const std::string_view format : known_date_formats) {
        if (!schema.is_basic()) out.print("\n    \"{}\\n\"", format);
    }
    out.write(
        ";\nstatic const struct id3_zone {\n    const char *name;\n    long minutes;\n} ID3_ZONES[] = {\n");
    for (const auto& [name, minutes] : named_zones)
        out.print("    {{\"{}\", {}}},\n", ascii_folded(name), minutes);
    out.write("    {NULL, 0},\n};\n");
    out.write(c_date_parser);
    out.print(
        R"(// A word counts as missing. So does a cell with a digit that is no date, but only if training met such strays.
static struct id3_date ID3_DATE(const char *cell, const struct id3_convention *as) {{
    char text[128] = "";
    long offset = 0;
    if (!cell) return ID3_NO_DATE;
    const size_t size = ID3_TRIM(&cell);
    if (ID3_IS_MARKER(cell, size)) return ID3_NO_DATE;
    for (size_t i = 0; i < size && size < sizeof text; ++i) text[i] = ID3_LOWER(cell[i]);
    struct id3_date date = ID3_BY_FORMAT(text, as->formats, as->first_year);
    const int has_zone = isnan(date.moment) && *ID3_FORMATS && ID3_CUT_ZONE(text, &offset);
    if (isnan(date.moment)) date = ID3_BY_FORMAT(text, as->formats, as->first_year);
    const char *const orders[] = {{as->order ? as->order : "dmy", "mdy", "ymd"}};
    const int order_count = !isnan(date.moment) ? 0 : as->order ? 1 : *ID3_FORMATS && text[2] == '-' ? 3 : 2;
    for (int i = 0; i < order_count; ++i) {{
        const struct id3_date other = ID3_BY_SHAPE(text, orders[i], as->first_year);
        if (isnan(date.moment)) date = other;
        date.is_unreadable |= date.moment < other.moment || date.moment > other.moment;
    }}
    if (isnan(date.moment)) {{
        date = ID3_BY_FORMAT(text, ID3_FORMATS, as->first_year);
        if (date.moment < {1} || date.moment >= {2}) date = ID3_NO_DATE;
    }}
    date.is_unreadable |= isnan(date.moment) && !as->strays && strpbrk(cell, "0123456789");
{0}    if (has_zone && as->has_zone && !isnan(date.moment)) {{
        const long long seconds = (long long)(date.moment * 86400 + (date.moment < 0 ? -0.5 : 0.5));
        date.moment = (double)(seconds - 60 * (offset - as->utc_offset)) / 86400;
    }}
    return date;
}}

)",
        marker_tests, c_moment(start_of_year(1800)), c_moment(start_of_year(2200)));
}

std::string c_convention(const ColumnInfo& column) {
    const DateConvention& convention = column.date.value().convention;
    std::string formats;
    for (const std::string& format : convention.formats) {
        if (format.find("%j") != std::string::npos || format == "%s" || format == excel_format ||
            printable(format) != format)
            throw data_error(
                "C cannot read {} as training did, since it has the pattern {}; write its dates as "
                "2024-03-01 14:05, and train again",
                in_quotes(column.name), in_quotes(format));
        formats += format + '\n';
    }
    return fmt::format("{{{}, {}, {}, {:d}, {}, {:d}}}",
                       convention.order ? c_string(name_in(date_order_names, *convention.order)) : "NULL",
                       c_string(formats), convention.first_year, convention.utc_offset.has_value(),
                       convention.utc_offset.value_or(0), column.notation.has_invalid_cells);
}

std::string c_moment(double moment) {
    return fmt::format("{} /* {} */", double_literal(moment), format_in_full(moment));
}

}  // namespace id3
