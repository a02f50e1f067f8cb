// The "linear" part of a model file.
#pragma once

#include "model/equation.hpp"
#include "model/file/json_fields.hpp"
#include "text/json_writer.hpp"

namespace id3 {

void write_linear_part(JsonWriter& json, const Schema& schema, const Equation& equation);
Equation read_linear_part(const Json& part, const Schema& schema);

}  // namespace id3
