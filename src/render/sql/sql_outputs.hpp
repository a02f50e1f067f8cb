// The columns that a statement adds to its table.
#pragma once

#include <functional>

#include "render/code/program.hpp"
#include "render/sql/sql_row.hpp"
#include "render/sql/sql_syntax.hpp"

namespace id3 {

struct SqlOutput {
    std::string name;  // as the statement writes it
    std::function<std::string(AnswerId, SqlRow&, std::string_view margin)> value;
    bool reads_cells = false;  // otherwise each value is a literal
    bool is_share = false;
};

// The answer, then what the model and the options add to it. They refer to the arguments.
std::vector<SqlOutput> sql_outputs(const Program& program, const SqlOptions& options,
                                   const SqlSyntax& syntax);

}  // namespace id3
