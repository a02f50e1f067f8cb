// An equation or a formula as one SQL expression.
#pragma once

#include "model/answer/equation.hpp"
#include "model/answer/formula.hpp"
#include "render/sql/sql_categories.hpp"

namespace id3 {

// In brackets, over several lines. Each line but the first starts with `margin`.
std::string sql_sum(const Schema& schema, const Predictor& sum, const SqlSyntax& syntax,
                    const SqlCategories& categories, std::string_view margin);

// A bare number if it has no terms.
std::string sql_formula(const Formula& formula, const SqlSyntax& syntax, const SqlCategories& categories,
                        std::string_view margin);

}  // namespace id3
