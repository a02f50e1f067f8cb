// Formulas and the parts of a Predictor as expressions, which all the languages spell alike but for their
// numbers.
#pragma once

#include <functional>
#include <string>

#include "model/answer/equation.hpp"
#include "model/answer/formula.hpp"
#include "model/shape/condition.hpp"

namespace id3 {

using NumberLiteral = std::string (*)(double);

// (x - mean) / scale
std::string scaled_expression(std::string_view cell, const Scaling& scaling, NumberLiteral literal);

// ((a * z + b) * z + c) * z
std::string horner_expression(const Curve& curve, std::string_view scaled, NumberLiteral literal);

// The sum, before it is held within its bounds. `factor` spells what a coefficient multiplies, and `gap` goes
// before each sign.
std::string formula_expression(const Formula& formula,
                               const std::function<std::string(const Summand&)>& factor, std::string_view gap,
                               NumberLiteral literal);

// What makes an indicator 1.
inline Condition has_value(ColumnId column, Code value) {
    return {.column = column, .test = Test::equals, .values = {value}};
}

// The values that move the estimate.
std::vector<Code> values_with_offset(const Offsets& offsets);

}  // namespace id3
