// The worked solution of a regression.
#pragma once

#include "learn/linear/normal_equations.hpp"
#include "text/json_writer.hpp"

namespace id3 {

void write_steps(Output& out, const Schema& schema, const Equation& fitted, const NormalEquations& equations);

// As an object.
void write_steps(JsonWriter& json, const Equation& fitted, const NormalEquations& equations);

}  // namespace id3
