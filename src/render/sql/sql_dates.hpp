// Dates in SQL: ISO text, or the engine's own dates and timestamps, which it casts to such text.
#pragma once

#include <string>

#include "model/shape/condition.hpp"
#include "render/code/program.hpp"
#include "render/sql/sql_syntax.hpp"

namespace id3 {

// Any condition on a moment or on a part of one. It binds at least as tightly as AND.
std::string sql_date_test(const Condition& condition, const SqlSyntax& syntax);

// As SqlSyntax::number_cell, but also for a moment, in days, or an hour.
std::string sql_number_cell(ColumnId column, const SqlSyntax& syntax);

// The FROM of a subquery around those expressions. Empty if they need none.
std::string sql_date_tables(const Program& program, const SqlSyntax& syntax);

}  // namespace id3
