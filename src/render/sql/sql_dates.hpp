// Dates in SQL: text in ISO 8601 or as training saw it, or the engine's own dates and timestamps.
#pragma once

#include <map>
#include <set>

#include "render/sql/sql_syntax.hpp"

namespace id3 {

// What the rules ask of the dates, and the tables that work it out.
class SqlDates {
public:
    SqlDates(const SqlSyntax& syntax, const HelperNames& names) : syntax_(syntax), names_(names) {}

    // A moment, a weekday or a month by its name, or an hour.
    std::string part(ColumnId column);

    // A moment in days since 1970, or an hour.
    std::string number(ColumnId column);

    // Throws if SQL cannot read a column as training did.
    [[nodiscard]] std::vector<std::string> helper_tables() const;

private:
    struct Wanted {
        std::set<ColumnId> parts{};
        bool days = false;
    };

    [[nodiscard]] std::string standard_table(ColumnId date, const Wanted& wanted) const;
    [[nodiscard]] std::string spark_table(ColumnId date, const Wanted& wanted) const;

    const SqlSyntax& syntax_;
    const HelperNames& names_;
    std::map<ColumnId, Wanted> wanted_;  // by the column of dates
};

}  // namespace id3
