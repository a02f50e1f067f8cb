// A row of the table as the rules see it, whether its cells are cleaned first or trusted.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/shape/condition.hpp"

namespace id3 {

// It remembers what it was asked for, so that `helper_tables` works out nothing else.
class SqlRow {
public:
    SqlRow() = default;
    SqlRow(const SqlRow&) = delete;
    SqlRow& operator=(const SqlRow&) = delete;
    virtual ~SqlRow() = default;

    // It binds at least as tightly as AND.
    virtual std::string test(const Condition& condition) = 0;

    // A numeric column, perhaps of integers, or NULL if the cell is missing. A moment counts in days.
    virtual std::string number(ColumnId column) = 0;

    // The tables of one row, each with its alias, that the expressions so far select from.
    [[nodiscard]] virtual std::vector<std::string> helper_tables() const = 0;
};

}  // namespace id3
