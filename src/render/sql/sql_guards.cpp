#include "render/sql/sql_guards.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "render/code/aliases.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

struct TwinNames {
    std::string earlier;
    std::string later;
};

// SQLite and DuckDB rename the later of two such columns, and give the earlier one for both names.
// They tell É from é. Spark finds the name ambiguous, and so errs only on a table that lacks one of two
// columns that are read.
std::vector<TwinNames> confusable_names(const Program& program, bool spark) {
    std::map<std::string, std::string> first_by_letters;
    std::vector<TwinNames> twins;
    const std::vector<ColumnId> read = program.schema.sources_of(program.columns);
    const std::size_t in_table = program.schema.file_columns().size();
    for (ColumnId column = 0; column < in_table; ++column) {
        const bool is_read = std::ranges::binary_search(read, column);
        if (spark && !is_read) continue;
        const std::string& name = program.schema.columns[column].name;
        const auto [first, is_new] =
            first_by_letters.emplace(spark ? case_folded(name) : ascii_folded(name), name);
        if (is_read && !is_new) twins.push_back({first->second, name});
    }
    return twins;
}

// An engine's error quotes the name that it stumbles on, so the names below are written as messages.

std::vector<std::string> standard_guard() {
    return {R"("column names differ only in letter case" AS (SELECT 1))",
            R"("Column names differ only in letter case" AS (SELECT 1))"};
}

// With the real names, so that Spark's own rule and spark.sql.caseSensitive decide.
std::vector<std::string> spark_guard(std::span<const TwinNames> twins, const SqlSyntax& syntax) {
    const auto message = [&](const std::string& name) {
        return syntax.identifier(name + ": column names differ only in letter case");
    };
    std::vector<std::string> guards;
    for (const auto& [earlier, later] : twins) {
        guards.push_back(fmt::format("id3_guard_{0} AS (SELECT {1} FROM (SELECT 1 AS {1}, 1 AS {2}))",
                                     guards.size() + 1, message(later), message(earlier)));
    }
    return guards;
}

Guards against_twin_names(const Program& program, const SqlSyntax& syntax) {
    const std::vector<TwinNames> twins = confusable_names(program, syntax.is_spark());
    if (twins.empty()) return {};
    std::string lines;
    for (const auto& [earlier, later] : twins)
        lines +=
            fmt::format("-- {} and {} differ only in letter case.\n", in_quotes(earlier), in_quotes(later));
    lines += "-- WITH stops an engine that would take them for one column. Rename one, and train again.\n";
    return {lines, syntax.is_spark() ? spark_guard(twins, syntax) : standard_guard()};
}

// MySQL takes a backslash for an escape, and the || that joins the lines of a literal for OR. It also
// compares text without regard to letter case or accents, which matters only in the typed form, since it
// rejects the other's casts.
bool mysql_would_misread(const Program& program, bool is_typed) {
    const auto is_miswritten = [](const std::string& text) {
        return text.find_first_of("\\\r") != std::string::npos;
    };
    const auto is_plain = [](const std::string& value) {
        return is_ascii(value) && printable(value) == value;
    };
    const auto is_misread = [&](ColumnId id) {
        const ColumnInfo& column = program.schema.columns[id];
        return is_miswritten(column.name) || std::ranges::any_of(column.values, is_miswritten) ||
               (is_typed &&
                (!std::ranges::all_of(column.values, is_plain) || !case_twins_of(column, {}).empty()));
    };
    return std::ranges::any_of(program.schema.target.values, is_miswritten) ||
           std::ranges::any_of(program.columns, is_misread);
}

// A view in SQLite or DuckDB gives the table's column for such a name, and renames the new one. Here the name
// is ambiguous instead, which is an error.
std::string against_taken_names(const SqlSyntax& syntax, std::span<const SqlOutput> outputs) {
    std::vector<std::string> names;
    for (const SqlOutput& output : outputs) {
        if (!output.is_share) names.push_back(output.name);  // a table that has old shares has the others too
    }
    return fmt::format(
        "\n-- If a name below is \"ambiguous\", the table has that column already: "
        "export with --prefix new_.\n"
        "WHERE NOT EXISTS (SELECT {} FROM {}, (SELECT 1 AS {}) AS added WHERE 1 = 0)",
        fmt::join(names, ", "), syntax.source(), fmt::join(names, ", 1 AS "));
}

}  // namespace

Guards guards_for(const Program& program, const SqlSyntax& syntax, std::span<const SqlOutput> outputs) {
    Guards guards = against_twin_names(program, syntax);
    if (syntax.is_spark()) return guards;
    if (mysql_would_misread(program, syntax.is_typed())) {
        guards.comment += "-- WITH stops MySQL, which would take some of this model's texts for others.\n";
        guards.tables.emplace_back(R"("this statement is not for MySQL" AS (SELECT CAST(1 AS TEXT)))");
    }
    guards.where = against_taken_names(syntax, outputs);
    return guards;
}

}  // namespace id3
