// The typed form: the rules read the table's own columns, in which only NULL is missing.
#pragma once

#include <memory>

#include "render/code/program.hpp"
#include "render/sql/sql_row.hpp"
#include "render/sql/sql_syntax.hpp"

namespace id3 {

// It refers to the arguments.
std::unique_ptr<SqlRow> typed_row(const Program& program, const SqlSyntax& syntax);

// Lines of comment that name the type which each column needs. None if the model reads no column.
std::string expected_types(const Program& program);

}  // namespace id3
