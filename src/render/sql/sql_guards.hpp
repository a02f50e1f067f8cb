// Clauses that make an engine refuse a statement which it would otherwise get wrong in silence.
#pragma once

#include "render/sql/sql_outputs.hpp"

namespace id3 {

struct Guards {
    std::string comment{};
    std::vector<std::string> tables{};  // for WITH
    std::string where{};                // a whole clause, on lines of its own
};

// Against columns that differ only in letter case, text that MySQL would misread, and a table that has a
// column named like one of the outputs.
Guards guards_for(const Program& program, const SqlSyntax& syntax, std::span<const SqlOutput> outputs);

}  // namespace id3
