// How SQL reads a number from a column of any type.
#pragma once

#include "render/sql/sql_syntax.hpp"

namespace id3 {

// A double, or NULL if the cell is missing. Each arm is on a line of its own, after `new_line`.
std::string cleaned_number(ColumnId column, bool may_be_boolean, const SqlSyntax& syntax,
                           std::string_view new_line);

}  // namespace id3
