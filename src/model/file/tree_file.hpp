// The "tree" part of a model file.
#pragma once

#include "model/answer/class_tree.hpp"
#include "model/file/json_fields.hpp"
#include "text/json_writer.hpp"

namespace id3 {

void write_tree_arrays(JsonWriter& json, const Tree& tree, const ClassAnswers& answers);
ClassTree read_tree_arrays(const Json& arrays, const Schema& schema);

}  // namespace id3
