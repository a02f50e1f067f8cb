// The "tree" part of a classifier's file.
#pragma once

#include "model/file/json_fields.hpp"
#include "model/file/trained_model.hpp"
#include "text/json_writer.hpp"

namespace id3 {

void write_tree_arrays(JsonWriter& json, const Classifier& model);
ClassTree read_tree_arrays(const Json& arrays, const Schema& schema, const Aim& aim);

}  // namespace id3
