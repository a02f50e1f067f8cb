// An equation as one SQL expression.
#pragma once

#include "model/answer/equation.hpp"
#include "render/code/sql_categories.hpp"

namespace id3 {

// In brackets, over several lines. Each line but the first starts with `margin`.
std::string sql_sum(const Schema& schema, const Predictor& sum, const SqlSyntax& syntax,
                    const SqlCategories& categories, std::string_view margin);

}  // namespace id3
