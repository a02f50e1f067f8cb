#include "render/sql/sql_dates.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "text/date.hpp"
#include "text/message.hpp"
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
    for (; fields.size() < 3 && end < pattern.size(); end += 2) {
        end = pattern.find_first_not_of(" -/.,", end);
        if (end >= pattern.size() - 1 || pattern[end] != '%') return std::nullopt;
        fields += pattern[end + 1];
    }
    std::ranges::sort(fields);
    constexpr std::array<std::string_view, 8> readable{"Ydm", "dmy", "Ybd", "bdy", "Ym", "my", "Yb", "by"};
    if (std::ranges::count(readable, fields) == 0) return std::nullopt;

    PatternParts parts{pattern.substr(0, end)};
    if (const std::size_t hour = pattern.find('%', end); hour != std::string::npos) {
        parts.joint = pattern.substr(end, hour - end);
        parts.time = replaced(replaced(pattern.substr(hour), "%-H", "%H"), "%-I", "%I");
        const std::string without_zone = replaced(replaced(parts.time, " %z", ""), "%z", "");
        if (!has_twelve_hours(parts) && std::ranges::count(times_of_24_hours, without_zone) == 0)
            return std::nullopt;
    }
    const bool has_known_joint =
        parts.joint == " " || parts.joint == "T" || parts.joint == ", " || parts.joint == ":";
    if (!has_known_joint || (parts.time.empty() && end != pattern.size())) return std::nullopt;
    parts.is_iso = recorded == parts.day + (parts.time.empty() ? "" : parts.joint + parts.time) &&
                   parts.day == iso_day && (parts.joint == " " || parts.joint == "T") &&
                   !has_twelve_hours(parts);
    return parts;
}

// An arm of a CASE, for days whose number and month have so many digits.
std::string arm_for(const PatternParts& pattern, std::size_t day_digits, std::size_t month_digits,
                    int first_year) {
    std::string like;
    const auto take = [&](std::size_t width) {
        like.append(width, '_');
        return fmt::format("{}SUBSTR(t, {}, {})", width == 1 ? "'0' || " : "", like.size() - width + 1,
                           width);
    };
    std::string year;
    std::string month;
    std::string day = "'01'";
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
            default:
                year = fmt::format("CASE WHEN {0} < '{1:02}' THEN '{2}' ELSE '{3}' END || {0}", take(2),
                                   first_year % 100, first_year / 100 + 1, first_year / 100);
        }
    }
    like += pattern.joint;
    return fmt::format(
        "WHEN t || '{}' LIKE '{}%'\n        THEN RTRIM({} || '-' || {} || '-' || {} || ' ' || SUBSTR(t, {}))",
        pattern.joint, like, year, month, day, like.size() + 1);
}

// Later rows may have widths that training lacked, so each has an arm.
std::string day_in_iso(std::span<const PatternParts> patterns, int first_year) {
    std::set<std::string> arms;
    for (const PatternParts& pattern : patterns) {
        const bool is_compact = pattern.day.find("%m%") != std::string::npos || pattern.day.ends_with("%y%m");
        for (const std::size_t day_digits : {2, is_compact ? 2 : 1}) {
            for (const std::size_t month_digits : {2, is_compact ? 2 : 1})
                arms.insert(arm_for(pattern, day_digits, month_digits, first_year));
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

Error unreadable_dates(const ColumnInfo& column, const Message& cause) {
    return data_error(
        "SQL cannot read {} as training did, since {}; write its dates as 2024-03-01 14:05, and train again, "
        "or use {} on a table of real dates",
        in_quotes(column.name), cause, option::typed);
}

// Returns the steps that rewrite a date spelled as in training, such as 25/12/2024 2:05 PM, as ISO 8601. Each
// is an expression of the text `t` that the one before it gives, and leaves any other text as it is. There
// are none if training saw only ISO 8601. Throws for a spelling that SQL cannot read.
std::vector<std::string> steps_to_iso(ColumnId date, const SqlSyntax& syntax) {
    const ColumnInfo& column = syntax.schema().columns[date];
    if (column.notation.is_irregular)
        throw unreadable_dates(
            column, message("it has cells with digits that are no dates (list them in {})", option::missing));
    std::vector<PatternParts> patterns;
    for (const std::string& recorded : column.notation.date_patterns) {
        const auto pattern = parts_of_pattern(recorded);
        if (!pattern) throw unreadable_dates(column, "it has the pattern " + in_quotes(recorded));
        if (!pattern->is_iso) patterns.push_back(*pattern);
    }
    if (patterns.empty()) return {};
    std::vector<std::string> steps{day_in_iso(patterns, column.date.value().convention.first_year)};
    if (!std::ranges::all_of(patterns, &std::string::empty, &PatternParts::time))
        steps.emplace_back(hour_in_two_digits);
    if (std::ranges::any_of(patterns, has_twelve_hours)) steps.push_back(hour_of_24(syntax));
    return steps;
}

constexpr std::string_view layer_line = "\n      ";

// (a - a % 4) / 4 is whole even where / keeps the fraction.
constexpr std::string_view day_count =
    R"(CAST(365 * y + (f - f % 4) / 4 - (f - f % 100) / 100 + (f - f % 400) / 400 + d AS INTEGER)
        + CAST(SUBSTR('000031059090120151181212243273304334', 3 * m - 2, 3) AS INTEGER))";

// The text that may follow the minutes of an ISO time: its seconds, their fraction, and a zone.
constexpr std::string_view iso_time_ending = "0123456789:.,+Z UTCGM-";

constexpr std::string_view is_real_day =
    R"(y > 0 AND m BETWEEN 1 AND 12 AND h < 24 AND mi < 60 AND s < 60 AND d BETWEEN 1 AND
        CASE WHEN m = 2 AND y % 4 = 0 AND (y % 100 <> 0 OR y % 400 = 0) THEN 29
          WHEN m = 2 THEN 28 WHEN m IN (4, 6, 9, 11) THEN 30 ELSE 31 END)";

constexpr std::string_view day_fields = R"(t, CAST(SUBSTR(t, 1, 4) AS INTEGER) AS y,
      CAST(SUBSTR(t, 6, 2) AS INTEGER) AS m, CAST(SUBSTR(t, 9, 2) AS INTEGER) AS d,
      CAST(SUBSTR(t, 1, 4) AS INTEGER) - CASE WHEN SUBSTR(t, 6, 2) > '02' THEN 0 ELSE 1 END AS f)";
constexpr std::string_view hour_field = R"(,
      CAST(SUBSTR(t, 12, 2) AS INTEGER) AS h)";
constexpr std::string_view minute_and_second_fields = R"(,
      CAST(SUBSTR(t, 15, 2) AS INTEGER) AS mi, CAST(SUBSTR(t, 18, 2) AS INTEGER) AS s)";

constexpr std::string_view text_of_digits = R"(CASE WHEN t LIKE '____-__-__ __:__:__'
      AND LTRIM(SUBSTR(t, 1, 4) || SUBSTR(t, 6, 2) || SUBSTR(t, 9, 2)
        || SUBSTR(t, 12, 2) || SUBSTR(t, 15, 2) || SUBSTR(t, 18, 2), '0123456789') = '' THEN t END AS t)";

// {} is what may end a time.
constexpr std::string_view text_in_full = R"(CASE WHEN LENGTH(t) = 10 THEN t || ' 00:00:00'
      WHEN SUBSTR(t, 11, 1) IN (' ', 'T') AND LTRIM(SUBSTR(t, 17), '{}') = ''
      THEN SUBSTR(t, 1, 10) || ' ' || SUBSTR(t, 12, 5)
        || CASE WHEN SUBSTR(t, 17, 1) = ':' THEN SUBSTR(t, 17, 3) ELSE ':00' END END AS t)";

// 719528 is the day number of 1970-01-01.
constexpr std::string_view days_since_1970 =
    "(CAST(n - 719528 AS DOUBLE PRECISION) * 86400 + 3600 * h + 60 * mi + s{}) / 86400";

// By how many seconds the cell's clock is ahead of the column's, to be taken from its time. Empty if the
// column has no zone.
std::string less_seconds_ahead(ColumnId date, const SqlSyntax& syntax) {
    const std::optional<int> own = syntax.schema().columns[date].date.value().convention.utc_offset;
    if (!own || syntax.is_typed()) return "";
    const std::string before = syntax.trim(Ends::right, "cell", "0123456789:");
    const std::string digits =
        fmt::format("CAST(REPLACE(SUBSTR(cell, LENGTH({}) + 1), ':', '') AS INTEGER)", before);
    return fmt::format(
        "{0}- 60 * CASE WHEN {1} LIKE '%:%+' OR {1} LIKE '%:%-' THEN CASE WHEN {1} LIKE '%-' THEN -1 ELSE 1 "
        "END"
        "{0}    * CASE WHEN LENGTH(cell) - LENGTH({1}) < 3 THEN 60 * {2} ELSE ({2} - {2} % 100) / 100 * 60 + "
        "{2} % 100 END - ({3})"
        "{0}  WHEN cell LIKE '%Z' OR cell LIKE '%UTC' OR cell LIKE '%GMT' THEN -({3}) ELSE 0 END",
        layer_line, before, digits, *own);
}

std::string part_from_fields(DatePart part, bool may_be_unreal) {
    if (part == DatePart::weekday) return "SUBSTR('MonTueWedThuFriSatSun', (n + 5) % 7 * 3 + 1, 3)";
    std::string value = "SUBSTR('JanFebMarAprMayJunJulAugSepOctNovDec', 3 * m - 2, 3)";
    if (part != DatePart::month) value = part == DatePart::hour ? "h" : "t";
    return may_be_unreal ? fmt::format("CASE WHEN n > 0 THEN {} END", value) : value;
}

// Layers are listed from the innermost. Each of these gives the cell, unless it is a missing marker, and `t`,
// which the last has as ISO text if the cell is a date.
std::vector<std::string> text_layers(ColumnId date, const SqlSyntax& syntax) {
    std::string cell = syntax.text_cell(date);
    for (const std::string& marker : syntax.schema().missing.spellings()) {
        if (has_digit(marker)) cell = fmt::format("NULLIF({}, {})", cell, syntax.literal(marker));
    }
    std::vector<std::string> layers{fmt::format("{0} AS cell, UPPER({0}) AS t", cell)};
    for (const std::string& step : steps_to_iso(date, syntax))
        layers.push_back(fmt::format("cell, {} AS t", step));
    return layers;
}

// An arm for the cells that are no date. One with a digit stops the statement, since `predict` might read a
// date there. Where training met impossible dates, those count as missing: `is_misspelled` is false for them.
std::string arm_that_stops(ColumnId date, const SqlSyntax& syntax, std::string_view is_misspelled) {
    const bool has_invalid_cells = syntax.schema().columns[date].notation.has_invalid_cells;
    return fmt::format("WHEN {1}{2}{0}THEN CAST({3} AS {4})", layer_line,
                       has_invalid_cells ? fmt::format("{} AND ", is_misspelled) : "",
                       syntax.has_digit("cell"), syntax.stop_at(date, "cell"),
                       syntax.is_spark() ? "TIMESTAMP_NTZ" : "INTEGER");
}

std::vector<std::string> cleaning_layers(ColumnId date, const SqlSyntax& syntax) {
    std::string marker_arms;
    for (const double marker : syntax.schema().missing.moments())
        marker_arms += fmt::format("WHEN t = '{}' THEN NULL{}", format_in_full(marker), layer_line);
    std::vector<std::string> layers = text_layers(date, syntax);
    layers.insert(
        layers.end(),
        {"cell, " + fmt::format(text_in_full, iso_time_ending), fmt::format("cell, {}", text_of_digits),
         fmt::format("cell, {}{}{}", day_fields, hour_field, minute_and_second_fields),
         fmt::format("*, CASE{0}{1}WHEN {2}{0}THEN {3}{0}{4} END AS n", layer_line, marker_arms, is_real_day,
                     day_count, arm_that_stops(date, syntax, "t IS NULL"))});
    return layers;
}

// What is appended is read only if the cell has no time.
std::vector<std::string> typed_layers(const std::string& text, bool with_hour, bool with_seconds) {
    return {text + " || ' 00:00:00' AS t",
            fmt::format("{}{}{}", day_fields, with_hour || with_seconds ? hour_field : "",
                        with_seconds ? minute_and_second_fields : ""),
            fmt::format("*,{}{} AS n", layer_line, day_count)};
}

// The last gives `moment`, a TIMESTAMP_NTZ.
std::vector<std::string> spark_layers(ColumnId date, const SqlSyntax& syntax) {
    const std::string iso = fmt::format(
        "^([0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}(?:$|[T ][0-9]{{2}}:[0-9]{{2}}(?::[0-9]{{2}}|(?!:))))[{}]*$",
        iso_time_ending);
    constexpr std::string_view time = "TRY_CAST(t AS TIMESTAMP_NTZ)";
    std::string moment = fmt::format("CASE WHEN t >= '0001' AND {1} IS NOT NULL THEN {1}{0}{2} END",
                                     layer_line, time, arm_that_stops(date, syntax, "t = ''"));
    for (const double marker : syntax.schema().missing.moments())
        moment = fmt::format("NULLIF({}, TIMESTAMP_NTZ '{}')", moment, format_in_full(marker));
    std::vector<std::string> layers = text_layers(date, syntax);
    layers.push_back(fmt::format("cell, REGEXP_EXTRACT(t, '{}', 1) AS t", iso));
    layers.push_back(fmt::format("cell, {} AS moment", moment));
    return layers;
}

// What follows a SELECT's list. `ending` closes the SELECT and all its layers but the innermost.
std::string from_layers(std::span<const std::string> layers, std::string_view ending) {
    std::string opening;
    std::string closing;
    for (const std::string& layer : layers) {
        opening.insert(0, "\n    FROM (SELECT " + layer);
        closing += fmt::format(") AS step{}", ending);
    }
    return fmt::format("{}\n    {}", opening, closing);
}

// From the clock's fields, since a difference of timestamps would heed their zone or a second's fraction.
std::string spark_days(const std::string& cell, std::string_view shift = "") {
    return fmt::format(
        "(86400e0 * DATEDIFF({1}, '1970-01-01'){0}+ 3600 * HOUR({1}) + 60 * MINUTE({1}) + SECOND({1}){2}) / "
        "86400",
        layer_line, cell, shift);
}

}  // namespace

std::string SqlDates::part(ColumnId column) {
    const DatePart part = syntax_.schema().columns[column].date.value().part;
    const ColumnId date = syntax_.schema().source_of(column);
    if (!syntax_.is_spark() || !syntax_.is_typed()) wanted_[date].parts.insert(column);
    if (!syntax_.is_spark()) return names_.cell(column);

    std::string moment =
        syntax_.is_typed() ? syntax_.cell(date) : names_.table_of_parts(date) + '.' + names_.cell(date);
    if (part == DatePart::moment) return moment;
    if (part == DatePart::hour) return fmt::format("HOUR({})", moment);
    // DATE_FORMAT goes through the session's zone, whose summer time could move a late hour to the next day.
    return fmt::format("DATE_FORMAT(DATE({}), '{}')", moment, part == DatePart::weekday ? "E" : "MMM");
}

std::string SqlDates::number(ColumnId column) {
    if (syntax_.schema().columns[column].is_date_part()) return part(column);
    wanted_[column].days = true;
    return (syntax_.is_spark() ? names_.table_of_parts(column) + '.' : "") + names_.days(column);
}

std::vector<std::string> SqlDates::helper_tables() const {
    std::vector<std::string> tables;
    for (const auto& [date, wanted] : wanted_) {
        tables.push_back(fmt::format(
            "(\n{}\n  ) AS {}", syntax_.is_spark() ? spark_table(date, wanted) : standard_table(date, wanted),
            names_.table_of_parts(date)));
    }
    return tables;
}

std::string SqlDates::standard_table(ColumnId date, const Wanted& wanted) const {
    const bool is_typed = syntax_.is_typed();
    std::vector<std::string> results;
    bool with_hour = false;
    for (const ColumnId column : wanted.parts) {
        const DatePart part = syntax_.schema().columns[column].date.value().part;
        with_hour = with_hour || part == DatePart::hour;
        results.push_back(fmt::format("{} AS {}", part_from_fields(part, !is_typed), names_.cell(column)));
    }
    if (wanted.days)
        results.push_back(fmt::format(days_since_1970, less_seconds_ahead(date, syntax_)) + " AS " +
                          names_.days(date));
    return fmt::format(
        "    -- The engines share no date function. n counts days, and f is the last year whose February is "
        "over.\n"
        "    SELECT {}{}",
        fmt::join(results, fmt::format(",{}", layer_line)),
        is_typed ? from_layers(typed_layers(syntax_.as_text(syntax_.cell(date)), with_hour, wanted.days), "")
                 : from_layers(cleaning_layers(date, syntax_), syntax_.evaluated_once()));
}

std::string SqlDates::spark_table(ColumnId date, const Wanted& wanted) const {
    if (syntax_.is_typed())
        return fmt::format("    SELECT {} AS {}", spark_days(syntax_.cell(date)), names_.days(date));
    return fmt::format(
        "    SELECT moment AS {}{}{}", names_.cell(date),
        wanted.days ? fmt::format(",{}{} AS {}", layer_line,
                                  spark_days("moment", less_seconds_ahead(date, syntax_)), names_.days(date))
                    : "",
        from_layers(spark_layers(date, syntax_), ""));
}

}  // namespace id3
