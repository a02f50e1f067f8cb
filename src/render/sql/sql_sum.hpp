// An equation or a formula as one SQL expression. Every product has a double in it, so that a column of
// integers or decimals neither overflows nor rounds.
#pragma once

#include "model/answer/equation.hpp"
#include "model/answer/formula.hpp"
#include "render/sql/sql_row.hpp"
#include "render/sql/sql_syntax.hpp"

namespace id3 {

// In brackets, over several lines. Each line but the first starts with `margin`.
std::string sql_sum(const Predictor& sum, SqlRow& row, std::string_view margin);

// A bare number if it has no terms.
std::string sql_formula(const Formula& formula, const SqlSyntax& syntax, SqlRow& row,
                        std::string_view margin);

}  // namespace id3
