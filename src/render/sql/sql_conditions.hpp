// Conditions on a cell that is NULL when it is missing. Each binds at least as tightly as AND.
#pragma once

#include "model/shape/condition.hpp"
#include "render/code/arithmetic.hpp"
#include "render/sql/sql_syntax.hpp"

namespace id3 {

// Any condition on a number, a text, or a moment that is a date, a timestamp or ISO text.
std::string sql_test(const std::string& cell, const Condition& condition, const SqlSyntax& syntax);

// A range, with its bounds spelled by `literal`.
std::string sql_range_test(const std::string& cell, const Condition& condition, NumberLiteral literal);

// The `test` of a filled cell, widened to a missing one if the condition says so.
std::string or_null(const std::string& test, const std::string& cell, const Condition& condition);

}  // namespace id3
