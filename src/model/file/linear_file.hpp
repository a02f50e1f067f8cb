// The "linear" part of a model file.
#pragma once

#include "model/answer/linear.hpp"
#include "model/file/json_fields.hpp"
#include "text/json_writer.hpp"

namespace id3 {

void write_linear_part(JsonWriter& json, const LinearModel& model);
LinearModel read_linear_part(const Json& part, Schema schema);

}  // namespace id3
