// A model as one SELECT statement.
#pragma once

#include "render/code/source_code.hpp"
#include "render/sql/sql_syntax.hpp"
#include "text/output.hpp"

namespace id3 {

void write_sql(Output& out, const RuleSet& model, const SqlOptions& options);

}  // namespace id3
