#include "render/sql/sql_date_patterns.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>

#include "text/fail.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

constexpr std::string_view iso_day = "%Y-%m-%d";
constexpr std::array<std::string_view, 4> times_of_24_hours{"%H:%M", "%H:%M:%S", "%H:%M:%S.%f",
                                                            "%H:%M:%S,%f"};
constexpr std::array<std::string_view, 6> times_of_12_hours{"%I:%M %p",    "%I:%M%p",    "%I:%M\u202F%p",
                                                            "%I:%M:%S %p", "%I:%M:%S%p", "%I:%M:%S\u202F%p"};

constexpr std::string_view month_of_name =
    "CASE {} WHEN 'JAN' THEN '01' WHEN 'FEB' THEN '02' WHEN 'MAR' THEN '03' WHEN 'APR' THEN '04'\n"
    "          WHEN 'MAY' THEN '05' WHEN 'JUN' THEN '06' WHEN 'JUL' THEN '07' WHEN 'AUG' THEN '08'\n"
    "          WHEN 'SEP' THEN '09' WHEN 'OCT' THEN '10' WHEN 'NOV' THEN '11' WHEN 'DEC' THEN '12' ELSE '00' "
    "END";

constexpr std::string_view hour_in_two_digits =
    "CASE WHEN t LIKE '____-__-__ _:%' THEN SUBSTR(t, 1, 11) || '0' || SUBSTR(t, 12) ELSE t END";

// A date pattern in its parts, with each field at its full width.
struct PatternParts {
    std::string day{};
    std::string joint = " ";  // before the time
    std::string time{};
    bool is_iso = false;
};

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

bool has_twelve_hours(const PatternParts& pattern) {
    return std::ranges::count(times_of_12_hours, pattern.time) > 0;
}

// None if it has a field that SQL does not read, such as a month's name in full.
std::optional<PatternParts> parts_of_pattern(const std::string& recorded) {
    const std::string pattern = replaced(replaced(recorded, "%-d", "%d"), "%-m", "%m");
    std::string fields;
    std::size_t end = 0;
    for (; fields.size() < 3; end += 2) {
        end = pattern.find_first_not_of(" -/.,", end);
        if (end >= pattern.size() - 1 || pattern[end] != '%') return std::nullopt;
        fields += pattern[end + 1];
    }
    std::ranges::sort(fields);
    if (fields != "Ydm" && fields != "dmy" && fields != "Ybd" && fields != "bdy") return std::nullopt;

    PatternParts parts{pattern.substr(0, end)};
    if (const std::size_t hour = pattern.find('%', end); hour != std::string::npos) {
        parts.joint = pattern.substr(end, hour - end);
        parts.time = replaced(replaced(pattern.substr(hour), "%-H", "%H"), "%-I", "%I");
        const std::string without_zone = replaced(replaced(parts.time, " %z", ""), "%z", "");
        if (!has_twelve_hours(parts) && std::ranges::count(times_of_24_hours, without_zone) == 0)
            return std::nullopt;
    }
    if (parts.joint != " " && parts.joint != "T" && parts.joint != ", ") return std::nullopt;
    parts.is_iso = recorded == parts.day + (parts.time.empty() ? "" : parts.joint + parts.time) &&
                   parts.day == iso_day && parts.joint != ", " && !has_twelve_hours(parts);
    return parts;
}

// An arm of a CASE, for days whose number and month have so many digits.
std::string arm_for(const PatternParts& pattern, std::size_t day_digits, std::size_t month_digits) {
    std::string like;
    const auto take = [&](std::size_t width) {
        like.append(width, '_');
        return fmt::format("{}SUBSTR(t, {}, {})", width == 1 ? "'0' || " : "", like.size() - width + 1,
                           width);
    };
    std::string year;
    std::string month;
    std::string day;
    for (std::size_t i = 0; i < pattern.day.size(); ++i) {
        if (pattern.day[i] != '%') {
            like += pattern.day[i];
            continue;
        }
        switch (pattern.day[++i]) {
            case 'd': day = take(day_digits); break;
            case 'm': month = take(month_digits); break;
            case 'b': month = fmt::format(month_of_name, take(3)); break;
            case 'Y': year = take(4); break;
            default: year = fmt::format("CASE WHEN {0} < '69' THEN '20' ELSE '19' END || {0}", take(2));
        }
    }
    like += pattern.joint;
    return fmt::format(
        "WHEN t || '{}' LIKE '{}%'\n        THEN RTRIM({} || '-' || {} || '-' || {} || ' ' || SUBSTR(t, {}))",
        pattern.joint, like, year, month, day, like.size() + 1);
}

// Later rows may have widths that training lacked, so each has an arm.
std::string day_in_iso(std::span<const PatternParts> patterns) {
    std::set<std::string> arms;
    for (const PatternParts& pattern : patterns) {
        const bool is_compact = pattern.day == "%Y%m%d";
        for (const std::size_t day_digits : {2, is_compact ? 2 : 1}) {
            for (const std::size_t month_digits : {2, is_compact ? 2 : 1})
                arms.insert(arm_for(pattern, day_digits, month_digits));
        }
    }
    return fmt::format("CASE\n      {}\n      ELSE t END", fmt::join(arms, "\n      "));
}

std::string hour_of_24(const SqlSyntax& syntax) {
    const std::string hour_plus_100 = syntax.as_text(
        "100 + CAST(SUBSTR(t, 12, 2) AS INTEGER) % 12 + CASE WHEN t LIKE '%PM' THEN 12 ELSE 0 END");
    return fmt::format(
        "CASE WHEN (t LIKE '%AM' OR t LIKE '%PM')\n"
        "        AND SUBSTR(t, 12, 2) IN "
        "('01', '02', '03', '04', '05', '06', '07', '08', '09', '10', '11', '12')\n"
        "      THEN SUBSTR(t, 1, 11) || SUBSTR({}, 2)\n        || {} ELSE t END",
        hour_plus_100, syntax.trim(Ends::right, "SUBSTR(t, 14)", "APM \u202F"));
}

Error unreadable_dates(const ColumnInfo& column, std::string_view cause) {
    return data_error(
        "SQL cannot read {} as training did, since {}; write its dates as 2024-03-01 14:05, and train again, "
        "or use {} on a table of real dates",
        in_quotes(column.name), cause, option::typed);
}

}  // namespace

std::vector<std::string> steps_to_iso(ColumnId date, const SqlSyntax& syntax) {
    const ColumnInfo& column = syntax.schema().columns[date];
    if (column.notation.is_irregular)
        throw unreadable_dates(
            column,
            fmt::format("it has cells with digits that are no dates (list them in {})", option::missing));
    std::vector<PatternParts> patterns;
    for (const std::string& recorded : column.notation.date_patterns) {
        const auto pattern = parts_of_pattern(recorded);
        if (!pattern) throw unreadable_dates(column, "it has the pattern " + in_quotes(recorded));
        if (!pattern->is_iso) patterns.push_back(*pattern);
    }
    if (patterns.empty()) return {};
    std::vector<std::string> steps{day_in_iso(patterns)};
    if (!std::ranges::all_of(patterns, &std::string::empty, &PatternParts::time))
        steps.emplace_back(hour_in_two_digits);
    if (std::ranges::any_of(patterns, has_twelve_hours)) steps.push_back(hour_of_24(syntax));
    return steps;
}

}  // namespace id3
