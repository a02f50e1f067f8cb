// Names that an SQL engine would confuse: columns that differ only in letter case.
#pragma once

#include "render/code/program.hpp"
#include "render/sql/sql_syntax.hpp"

namespace id3 {

// Stops an engine that would read one column for another. Mostly empty.
struct NameGuard {
    std::string comment{};
    std::vector<std::string> tables{};  // for WITH
};

NameGuard name_guard(const Program& program, const SqlSyntax& syntax);

}  // namespace id3
