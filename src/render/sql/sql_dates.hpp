// Dates in SQL: ISO text, or the engine's own dates and timestamps.
#pragma once

#include <map>
#include <set>

#include "render/sql/sql_helper_names.hpp"
#include "render/sql/sql_syntax.hpp"

namespace id3 {

// Spark's TIMESTAMP_NTZ from a column of any type, or NULL if the cell is missing.
std::string cleaned_spark_date(ColumnId date, const SqlSyntax& syntax, std::string_view new_line);

// What the rules ask of the dates, and the tables that work it out. Each `cell` is the date itself: typed, or
// else as text in the standard dialect, and cleaned in Spark's.
class SqlDates {
public:
    SqlDates(const SqlSyntax& syntax, const HelperNames& names) : syntax_(syntax), names_(names) {}

    // A moment, a weekday or a month by its name, or an hour.
    std::string part(ColumnId column, const std::string& cell);

    // A moment in days since 1970, or an hour.
    std::string number(ColumnId column, const std::string& cell);

    [[nodiscard]] std::vector<std::string> helper_tables() const;

private:
    struct Wanted {
        std::string cell{};
        std::set<ColumnId> parts{};
        bool days = false;
    };

    Wanted& wanted_of(ColumnId column, const std::string& cell);
    [[nodiscard]] std::string standard_table(ColumnId date, const Wanted& wanted) const;

    const SqlSyntax& syntax_;
    const HelperNames& names_;
    std::map<ColumnId, Wanted> wanted_;  // by the column of dates
};

}  // namespace id3
