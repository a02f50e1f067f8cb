// How SQL reads a number from a column of any type: plain, or written as in training. Any other cell with a
// digit stops the statement, since `predict` might read a number there.
#pragma once

#include "render/sql/sql_syntax.hpp"

namespace id3 {

struct CleanedNumber {
    std::vector<std::string> texts{};  // items of a SELECT on the table's cell, each with its name
    std::string value{};               // from those: a double, or NULL if the cell is missing
};

// Each arm is on a line of its own, after `new_line`. Throws if SQL cannot read the column as training did.
CleanedNumber cleaned_number(ColumnId column, bool may_be_boolean, const SqlSyntax& syntax,
                             const HelperNames& names, std::string_view new_line);

}  // namespace id3
