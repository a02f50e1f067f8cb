// A linear model as an equation, with its standard errors and its fit.
#pragma once

#include "model/file/trained_model.hpp"
#include "text/json_writer.hpp"

namespace id3 {

void write_equation(Output& out, const Schema& schema, const Equation& equation);
void write_model_fields(JsonWriter& json, const Regressor& model);

}  // namespace id3
