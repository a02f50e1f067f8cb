// Rules for --json.
#pragma once

#include "evaluate/importance.hpp"
#include "model/file/trained_model.hpp"
#include "model/shape/condition.hpp"
#include "text/json_writer.hpp"

namespace id3 {

// Fields of an object that the caller has opened, as with every write_…_fields.
void write_model_fields(JsonWriter& json, const Classifier& model);

// `rules` and `fallbacks`. `write_answer` adds the fields that follow a rule's conditions.
void write_rules_and_fallbacks(JsonWriter& json, const Schema& schema, const Tree& shape,
                               const AnswersAlike& alike, const std::function<void(AnswerId)>& write_answer);

// As an array.
void write_importances(JsonWriter& json, const Schema& schema, std::span<const Importance> importances);

// `column`, and `part` for a part of a date.
void write_column_fields(JsonWriter& json, const ColumnInfo& column);

// A threshold: a number, or a date as ISO text.
std::string json_bound(const Schema& schema, ColumnId column, double bound);

// `shares`, and `probability` if the model has a positive class.
void write_share_fields(JsonWriter& json, const Classifier& model, AnswerId answer);

// As an array. A range with two bounds makes two items.
void write_conditions(JsonWriter& json, const Schema& schema, std::span<const Condition> conditions);

// As an array with a count for every class.
void write_class_counts(JsonWriter& json, const Schema& schema, ClassCounts counts);

}  // namespace id3
