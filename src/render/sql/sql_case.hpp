// A model's rules as one SQL expression.
#pragma once

#include "render/sql/sql_outputs.hpp"

namespace id3 {

// The output's value for whichever rule fits the row. Its later lines are indented for a SELECT's list.
std::string sql_expression(const Program& program, SqlRow& row, const SqlOutput& output);

}  // namespace id3
