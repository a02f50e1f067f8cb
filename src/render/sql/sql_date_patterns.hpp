// Rewrites in SQL a date that is spelled as in training, such as 25/12/2024 2:05 PM, as ISO 8601.
#pragma once

#include "render/sql/sql_syntax.hpp"

namespace id3 {

// Steps in their order, each an expression of the text `t` that the one before it gives. They leave any other
// text as it is, and there are none if training saw only ISO 8601. Throws for a spelling that SQL cannot
// read.
std::vector<std::string> steps_to_iso(ColumnId date, const SqlSyntax& syntax);

}  // namespace id3
