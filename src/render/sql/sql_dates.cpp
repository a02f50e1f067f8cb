// SQLite, PostgreSQL and DuckDB have no date function in common, and two of them stop at a 30th of February.
// So a date is worked out from its digits, once for each row, in a table of one row. Spark has functions that
// suit, and allows too little in a subquery.
#include "render/sql/sql_dates.hpp"

#include <fmt/format.h>

#include <array>

#include "render/code/branching.hpp"
#include "render/code/source_code.hpp"
#include "table/date_parts.hpp"
#include "text/date.hpp"

namespace id3 {
namespace {

// Each selects from the next. {0} is the cell as text, {1} what may end it, and {2} rules out the markers.
// (a - a % 4) / 4 is whole even where / keeps the fraction, and 719528 is the count of 1970-01-01.
constexpr std::array<std::string_view, 5> date_layers{
    R"(CASE WHEN n > 0 THEN t END AS moment,
(CAST(n - 719528 AS DOUBLE PRECISION) * 86400 + 3600 * h + s) / 86400 AS days,
SUBSTR('MonTueWedThuFriSatSun', (n + 5) % 7 * 3 + 1, 3) AS weekday,
CASE WHEN n > 0 THEN SUBSTR('JanFebMarAprMayJunJulAugSepOctNovDec', 3 * m - 2, 3) END AS month,
CASE WHEN n > 0 THEN h END AS hour)",
    R"(t, m, h, 60 * mi + s AS s,
CASE WHEN y > 0 AND m BETWEEN 1 AND 12 AND h < 24 AND mi < 60 AND s < 60{2} AND d BETWEEN 1 AND
  CASE WHEN m = 2 AND y % 4 = 0 AND (y % 100 <> 0 OR y % 400 = 0) THEN 29
    WHEN m = 2 THEN 28 WHEN m IN (4, 6, 9, 11) THEN 30 ELSE 31 END
THEN CAST(365 * y + (f - f % 4) / 4 - (f - f % 100) / 100 + (f - f % 400) / 400 + d AS INTEGER)
  + CAST(SUBSTR('000031059090120151181212243273304334', 3 * m - 2, 3) AS INTEGER) END AS n)",
    R"(t, CAST(SUBSTR(t, 1, 4) AS INTEGER) AS y, CAST(SUBSTR(t, 6, 2) AS INTEGER) AS m,
CAST(SUBSTR(t, 9, 2) AS INTEGER) AS d, CAST(SUBSTR(t, 12, 2) AS INTEGER) AS h,
CAST(SUBSTR(t, 15, 2) AS INTEGER) AS mi, CAST(SUBSTR(t, 18, 2) AS INTEGER) AS s,
CAST(SUBSTR(t, 1, 4) AS INTEGER) - CASE WHEN SUBSTR(t, 6, 2) > '02' THEN 0 ELSE 1 END AS f)",
    R"(CASE WHEN t LIKE '____-__-__ __:__:__' AND LTRIM(SUBSTR(t, 1, 4) || SUBSTR(t, 6, 2) || SUBSTR(t, 9, 2)
  || SUBSTR(t, 12, 2) || SUBSTR(t, 15, 2) || SUBSTR(t, 18, 2), '0123456789') = '' THEN t END AS t)",
    R"(CASE WHEN LENGTH({0}) = 10 THEN {0} || ' 00:00:00'
WHEN SUBSTR({0}, 11, 1) IN (' ', 'T') AND LTRIM(SUBSTR({0}, 17), '{1}') = ''
THEN SUBSTR({0}, 1, 10) || ' ' || SUBSTR({0}, 12, 5)
  || CASE WHEN SUBSTR({0}, 17, 1) = ':' THEN SUBSTR({0}, 17, 3) ELSE ':00' END END AS t)"};

std::string sql_moment(double moment) {
    return fmt::format("'{}'", format_in_full(moment));
}

std::string table_of_dates(const Schema& schema, ColumnId source) {
    return fmt::format("id3_{}_{}", name_variables(schema, {&source, 1}, "").at(source), source + 1);
}

std::string spark_timestamp(const Schema& schema, ColumnId source, const SqlSyntax& syntax) {
    const std::string pattern = fmt::format(
        "^([0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}(?:$|[T ][0-9]{{2}}:[0-5][0-9](?::[0-5][0-9]|(?!:))))[{}]*$",
        iso_time_ending);
    std::string time = fmt::format("TRY_CAST(REGEXP_EXTRACT({}, '(?!0000){}', 1) AS TIMESTAMP_NTZ)",
                                   syntax.text_cell(source), pattern);
    for (const double marker : schema.missing.moments())
        time = fmt::format("NULLIF({}, TIMESTAMP_NTZ {})", time, sql_moment(marker));
    return time;
}

// A moment as text in full, a weekday or a month by its name, or an hour.
std::string date_cell(const Schema& schema, ColumnId column, const SqlSyntax& syntax) {
    const ColumnInfo& info = schema.columns[column];
    const DatePart part = info.date.value().part;
    if (!syntax.is_spark())
        return fmt::format("{}.{}", table_of_dates(schema, schema.source_of(column)), name_of(part));
    const std::string time = spark_timestamp(schema, schema.source_of(column), syntax);
    if (part == DatePart::moment) return fmt::format("CAST({} AS STRING)", time);
    if (part == DatePart::hour) return fmt::format("HOUR({})", time);
    const std::string place =
        part == DatePart::weekday ? fmt::format("WEEKDAY({}) + 1", time) : fmt::format("MONTH({})", time);
    return fmt::format("ELT({}, '{}')", place, fmt::join(info.values, "', '"));
}

std::string indented(std::string_view lines, std::size_t margin) {
    std::string text;
    for (const char letter : lines) text.append(1, letter).append(letter == '\n' ? margin : 0, ' ');
    return text;
}

// LIMIT keeps an engine from copying each layer's expressions into all their uses in the next.
std::string date_table(const Schema& schema, ColumnId source, const SqlSyntax& syntax) {
    std::string marker_tests;
    for (const double marker : schema.missing.moments()) marker_tests += " AND t <> " + sql_moment(marker);
    std::string opening;
    std::string closing;
    for (const std::string_view layer : date_layers) {
        const std::string select = fmt::format(fmt::runtime(indented(layer, 6)), syntax.text_cell(source),
                                               iso_time_ending, marker_tests);
        opening += fmt::format("{}(SELECT {}\n", opening.empty() ? "" : "    FROM ", select);
        if (layer != date_layers.back()) closing += " LIMIT 1) AS step";
    }
    return fmt::format("{}   {} LIMIT 1) AS {}", opening, closing, table_of_dates(schema, source));
}

}  // namespace

std::string sql_date_test(const Condition& condition, const SqlSyntax& syntax) {
    const Schema& schema = syntax.schema();
    const ColumnInfo& info = schema.columns[condition.column];
    const std::string cell = date_cell(schema, condition.column, syntax);
    const std::string is_missing = cell + " IS NULL";
    std::string test;
    if (condition.values.empty()) {
        test = number_test(condition, {cell, is_missing, cell + " IS NOT NULL", "AND", "OR",
                                       info.is(DatePart::moment) ? sql_moment : format_number});
    } else {
        const Membership set = membership_of(info, condition);
        test = fmt::format("{} {}{}", cell, syntax.among(set.values, set.inside),
                           condition.or_missing ? " OR " + is_missing : "");
    }
    return condition.or_missing ? fmt::format("({})", test) : test;
}

std::string sql_number_cell(ColumnId column, const SqlSyntax& syntax) {
    const Schema& schema = syntax.schema();
    if (!schema.columns[column].date) return syntax.number_cell(column);
    if (schema.columns[column].is(DatePart::hour))
        return fmt::format("CAST({} AS {})", date_cell(schema, column, syntax),
                           syntax.is_spark() ? "DOUBLE" : "DOUBLE PRECISION");
    if (!syntax.is_spark()) return table_of_dates(schema, column) + ".days";
    return fmt::format("(TIMESTAMPDIFF(SECOND, TIMESTAMP_NTZ '1970-01-01', {}) / 86400e0)",
                       spark_timestamp(schema, column, syntax));
}

std::string sql_date_tables(const Program& program, const SqlSyntax& syntax) {
    std::vector<std::string> tables;
    for (const ColumnId source : program.schema.sources_of(program.columns)) {
        if (program.schema.columns[source].date && !syntax.is_spark())
            tables.push_back(date_table(program.schema, source, syntax));
    }
    return tables.empty() ? "" : fmt::format("  FROM\n    {}", fmt::join(tables, ",\n    "));
}

}  // namespace id3
