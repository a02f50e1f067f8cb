#include "render/sql/sql_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

struct TwinNames {
    std::string earlier;
    std::string later;
};

// SQLite and DuckDB tell É from é.
std::string ascii_folded(std::string_view name) {
    std::string lower(name);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lower;
}

// SQLite and DuckDB rename the later of two such columns, and give the earlier one for both names.
// Spark finds the name ambiguous, and so errs only on a table that lacks one of two columns that are read.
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

}  // namespace

NameGuard name_guard(const Program& program, const SqlSyntax& syntax) {
    const std::vector<TwinNames> twins = confusable_names(program, syntax.is_spark());
    if (twins.empty()) return {};
    std::string lines;
    for (const auto& [earlier, later] : twins)
        lines +=
            fmt::format("-- {} and {} differ only in letter case.\n", in_quotes(earlier), in_quotes(later));
    lines += "-- WITH stops an engine that would take them for one column. Rename one, and train again.\n";
    return {lines, syntax.is_spark() ? spark_guard(twins, syntax) : standard_guard()};
}

}  // namespace id3
