// The default form: columns may have any type, and each is cleaned once, under a name that the rules use.
#pragma once

#include <memory>

#include "render/code/program.hpp"
#include "render/sql/sql_row.hpp"
#include "render/sql/sql_syntax.hpp"

namespace id3 {

// It refers to the arguments.
std::unique_ptr<SqlRow> cleaned_row(const Program& program, const SqlSyntax& syntax);

}  // namespace id3
