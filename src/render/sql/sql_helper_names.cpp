#include "render/sql/sql_helper_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "render/sql/sql_keywords.hpp"

namespace id3 {
namespace {

// DuckDB and Spark can take a table's name for a column, and the other way round.
constexpr std::string_view table_aliases = "data clean texts answers";

// What a join to the table of answers brings into sight, beside the shares.
constexpr std::array<std::string_view, 5> names_of_answers{"answers", "answer", "predicted", "rule",
                                                           "probability"};

// Ascending, so that the table's own columns have the first choice of names.
std::vector<ColumnId> with_sources(const Program& program) {
    std::vector<ColumnId> columns;
    std::ranges::set_union(program.columns, program.schema.sources_of(program.columns),
                           std::back_inserter(columns));
    return columns;
}

}  // namespace

HelperNames::HelperNames(const Program& program)
    : cells_(name_variables(program.schema, with_sources(program),
                            fmt::format("{}{}", sql_keywords, table_aliases))) {
    for (const auto& [column, name] : cells_) cell_names_.insert(name);
    for (const auto& [column, name] : cells_) {
        const ColumnInfo& info = program.schema.columns[column];
        if (info.is_date_part()) date_names_.insert(name);
        if (info.is(DatePart::moment)) date_names_.insert({days(column), table_of_parts(column)});
    }
}

// The typed form has such names only where it reads a date.
bool HelperNames::hides(std::string_view name) const {
    return !date_names_.empty() &&
           (date_names_.contains(name) || std::ranges::count(names_of_answers, name) > 0 ||
            name.starts_with("share_") || name.starts_with("id3_"));
}

std::string HelperNames::derived(ColumnId column, std::string_view ending) const {
    std::string name = fmt::format("{}{}", cell(column), ending);
    while (cell_names_.contains(name)) name += '_';
    return name;
}

}  // namespace id3
