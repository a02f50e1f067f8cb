// The arrays of a classifier's file that say what is answered, whatever its shape.
#pragma once

#include "model/file/json_fields.hpp"
#include "model/file/trained_model.hpp"
#include "text/json_writer.hpp"

namespace id3 {

void write_class_arrays(JsonWriter& json, const Classifier& model);

// `parents` has an item for each answer. One that has children must count just their rows.
ClassAnswers read_class_arrays(const Json& arrays, const Schema& schema, const Aim& aim,
                               std::span<const std::optional<AnswerId>> parents);

}  // namespace id3
