// A tree as one SELECT statement.
#pragma once

#include "model/shape/tree.hpp"
#include "render/code/sql_syntax.hpp"
#include "text/output.hpp"

namespace id3 {

void write_sql(Output& out, const TreeModel& model, const SqlOptions& options);

}  // namespace id3
