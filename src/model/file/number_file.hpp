// The "tree" part of a regression tree's file.
#pragma once

#include "model/file/json_fields.hpp"
#include "model/file/trained_model.hpp"
#include "text/json_writer.hpp"

namespace id3 {

void write_number_arrays(JsonWriter& json, const RegressionTree& model);
NumberTree read_number_arrays(const Json& arrays, const Schema& schema, Leaves leaves);

}  // namespace id3
