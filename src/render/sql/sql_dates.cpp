// SQLite, PostgreSQL and DuckDB have no date function in common, and two of them stop at a 30th of February.
// So a date is worked out from its digits, once for each row, in a table of one row. That table has layers,
// each of which selects from the next. Spark has functions that suit.
#include "render/sql/sql_dates.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "text/date.hpp"

namespace id3 {
namespace {

constexpr std::string_view layer_line = "\n      ";

// (a - a % 4) / 4 is whole even where / keeps the fraction.
constexpr std::string_view day_count =
    R"(CAST(365 * y + (f - f % 4) / 4 - (f - f % 100) / 100 + (f - f % 400) / 400 + d AS INTEGER)
        + CAST(SUBSTR('000031059090120151181212243273304334', 3 * m - 2, 3) AS INTEGER))";

// The first {} rules out the markers, and the second is the count.
constexpr std::string_view count_of_real_day = R"(*,
      CASE WHEN y > 0 AND m BETWEEN 1 AND 12 AND h < 24 AND mi < 60 AND s < 60{} AND d BETWEEN 1 AND
        CASE WHEN m = 2 AND y % 4 = 0 AND (y % 100 <> 0 OR y % 400 = 0) THEN 29
          WHEN m = 2 THEN 28 WHEN m IN (4, 6, 9, 11) THEN 30 ELSE 31 END
      THEN {} END AS n)";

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

// 719528 is the count of 1970-01-01.
constexpr std::string_view days_since_1970 =
    "(CAST(n - 719528 AS DOUBLE PRECISION) * 86400 + 3600 * h + 60 * mi + s) / 86400";

std::string part_from_fields(DatePart part, bool may_be_unreal) {
    if (part == DatePart::weekday) return "SUBSTR('MonTueWedThuFriSatSun', (n + 5) % 7 * 3 + 1, 3)";
    std::string value = "SUBSTR('JanFebMarAprMayJunJulAugSepOctNovDec', 3 * m - 2, 3)";
    if (part != DatePart::month) value = part == DatePart::hour ? "h" : "t";
    return may_be_unreal ? fmt::format("CASE WHEN n > 0 THEN {} END", value) : value;
}

std::vector<std::string> cleaning_layers(const std::string& text, const MissingMarkers& missing) {
    std::string marker_tests;
    for (const double marker : missing.moments())
        marker_tests += fmt::format(" AND t <> '{}'", format_in_full(marker));
    return {fmt::format(count_of_real_day, marker_tests, day_count),
            fmt::format("{}{}{}", day_fields, hour_field, minute_and_second_fields),
            std::string(text_of_digits), fmt::format(text_in_full, iso_time_ending), text + " AS t"};
}

// || makes text of a date in every engine, and what it appends is read only if the cell has no time.
std::vector<std::string> typed_layers(const std::string& cell, bool with_hour, bool with_seconds) {
    return {fmt::format("*,{}{} AS n", layer_line, day_count),
            fmt::format("{}{}{}", day_fields, with_hour || with_seconds ? hour_field : "",
                        with_seconds ? minute_and_second_fields : ""),
            cell + " || ' 00:00:00' AS t"};
}

// From the clock's fields, since a difference of timestamps would heed their zone or a second's fraction.
std::string spark_days(const std::string& cell) {
    return fmt::format(
        "(86400e0 * DATEDIFF({1}, '1970-01-01'){0}+ 3600 * HOUR({1}) + 60 * MINUTE({1}) + SECOND({1})) / "
        "86400",
        layer_line, cell);
}

}  // namespace

std::string cleaned_spark_date(ColumnId date, const SqlSyntax& syntax, std::string_view new_line) {
    const std::string pattern = fmt::format(
        "^([0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}(?:$|[T ][0-9]{{2}}:[0-5][0-9](?::[0-5][0-9]|(?!:))))[{}]*$",
        iso_time_ending);
    std::string time = fmt::format("TRY_CAST(REGEXP_EXTRACT({1},{0}  '(?!0000){2}',{0}  1) AS TIMESTAMP_NTZ)",
                                   new_line, syntax.text_cell(date), pattern);
    for (const double marker : syntax.schema().missing.moments())
        time = fmt::format("NULLIF({}, TIMESTAMP_NTZ '{}')", time, format_in_full(marker));
    return time;
}

std::string SqlDates::part(ColumnId column, const std::string& cell) {
    const DatePart part = syntax_.schema().columns[column].date.value().part;
    if (!syntax_.is_spark()) {
        wanted_of(column, cell).parts.insert(column);
        return names_.cell(column);
    }
    if (part == DatePart::moment) return cell;
    if (part == DatePart::hour) return fmt::format("HOUR({})", cell);
    // DATE_FORMAT goes through the session's zone, whose summer time could move a late hour to the next day.
    return fmt::format("DATE_FORMAT(DATE({}), '{}')", cell, part == DatePart::weekday ? "E" : "MMM");
}

std::string SqlDates::number(ColumnId column, const std::string& cell) {
    if (syntax_.schema().columns[column].is_date_part()) return part(column, cell);
    wanted_of(column, cell).days = true;
    return (syntax_.is_spark() ? names_.table_of_parts(column) + '.' : "") + names_.days(column);
}

std::vector<std::string> SqlDates::helper_tables() const {
    std::vector<std::string> tables;
    for (const auto& [date, wanted] : wanted_) {
        const std::string table = syntax_.is_spark() ? fmt::format("    SELECT {} AS {}",
                                                                   spark_days(wanted.cell), names_.days(date))
                                                     : standard_table(date, wanted);
        tables.push_back(fmt::format("(\n{}\n  ) AS {}", table, names_.table_of_parts(date)));
    }
    return tables;
}

SqlDates::Wanted& SqlDates::wanted_of(ColumnId column, const std::string& cell) {
    return wanted_.try_emplace(syntax_.schema().source_of(column), Wanted{cell}).first->second;
}

std::string SqlDates::standard_table(ColumnId date, const Wanted& wanted) const {
    const Schema& schema = syntax_.schema();
    const bool is_typed = syntax_.is_typed();
    std::vector<std::string> results;
    bool with_hour = false;
    for (const ColumnId column : wanted.parts) {
        const DatePart part = schema.columns[column].date.value().part;
        with_hour = with_hour || part == DatePart::hour;
        results.push_back(fmt::format("{} AS {}", part_from_fields(part, !is_typed), names_.cell(column)));
    }
    if (wanted.days) results.push_back(fmt::format("{} AS {}", days_since_1970, names_.days(date)));

    std::string table = fmt::format(
        "    -- The engines share no date function. n counts days, and f is the last year whose February is "
        "over.\n"
        "    SELECT {}",
        fmt::join(results, fmt::format(",{}", layer_line)));
    std::string closing;
    for (const std::string& layer : is_typed ? typed_layers(wanted.cell, with_hour, wanted.days)
                                             : cleaning_layers(wanted.cell, schema.missing)) {
        table += "\n    FROM (SELECT " + layer;
        // LIMIT keeps an engine from copying the checks of each layer into all their uses in the next.
        closing += is_typed || closing.empty() ? ") AS step" : " LIMIT 1) AS step";
    }
    return fmt::format("{}\n    {}{}", table, closing, is_typed ? "" : " LIMIT 1");
}

}  // namespace id3
