// Names that an SQL engine would confuse: columns that differ only in letter case, and that of the answer.
#pragma once

#include "render/code/program.hpp"
#include "render/code/sql_syntax.hpp"

namespace id3 {

// `predicted`, unless the statement reads a column of that name, which the table must then have.
std::string answer_name(const Program& program);

// Lines to go before SELECT, mostly none. They stop an engine that would read one column for another.
std::string name_guard(const Program& program, const SqlSyntax& syntax, SqlDialect dialect);

}  // namespace id3
