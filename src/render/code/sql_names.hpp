// Names that an SQL engine would confuse: columns that differ only in letter case, and that of the answer.
#pragma once

#include "render/code/program.hpp"
#include "render/code/sql_syntax.hpp"

namespace id3 {

// `predicted`, unless the model shows that the table has a column of that name already.
std::string answer_name(const Schema& schema);

// Lines to go before SELECT, mostly none. They stop an engine that would read one column for another.
std::string name_guard(const Program& program, const SqlSyntax& syntax, SqlDialect dialect);

}  // namespace id3
