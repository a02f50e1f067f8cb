// The parts of a Predictor as expressions, which all the languages spell alike but for their numbers.
#pragma once

#include <string>

#include "model/answer/equation.hpp"

namespace id3 {

using NumberLiteral = std::string (*)(double);

// (x - mean) / scale
std::string scaled_expression(std::string_view cell, const Scaling& scaling, NumberLiteral literal);

// ((a * z + b) * z + c) * z
std::string horner_expression(const Curve& curve, std::string_view scaled, NumberLiteral literal);

// The values that move the estimate.
std::vector<Code> values_with_offset(const Offsets& offsets);

}  // namespace id3
