// Names that an SQL engine would confuse: columns that differ only in letter case.
#pragma once

#include "render/code/program.hpp"
#include "render/sql/sql_syntax.hpp"

namespace id3 {

// Lines to go before SELECT, mostly none. They stop an engine that would read one column for another.
std::string name_guard(const Program& program, const SqlSyntax& syntax, SqlDialect dialect);

}  // namespace id3
