// The keys of a model file that say which columns it reads, and how.
#pragma once

#include "model/file/json_fields.hpp"
#include "table/schema.hpp"
#include "text/json_writer.hpp"

namespace id3 {

void write_schema(JsonWriter& json, const Schema& schema);
Schema read_schema(const Json& json);

}  // namespace id3
