// A linear model as an equation, with its standard errors and its fit.
#pragma once

#include "model/answer/linear.hpp"
#include "text/json_writer.hpp"

namespace id3 {

void write_equation(Output& out, const LinearModel& model);
void write_model_fields(JsonWriter& json, const LinearModel& model);

}  // namespace id3
