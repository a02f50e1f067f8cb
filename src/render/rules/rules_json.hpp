// A model for --json. Each write_…_fields adds to an object that its caller has opened.
#pragma once

#include "model/rule_set.hpp"
#include "text/json_writer.hpp"

namespace id3 {

void write_model_fields(JsonWriter& json, const RuleSet& model);

// `column`, and `part` for a part of a date.
void write_column_fields(JsonWriter& json, const ColumnInfo& column);

// `shares`, and `probability` if the model has a positive class.
void write_share_fields(JsonWriter& json, const RuleSet& model, AnswerId answer);

// `mean`, `sd` and `rows`, and any formula.
void write_number_fields(JsonWriter& json, const RuleSet& model, AnswerId answer);

// An array, in which a range with two bounds makes two items.
void write_conditions(JsonWriter& json, const Schema& schema, std::span<const Condition> conditions);

// An array with a count for every class.
void write_class_counts(JsonWriter& json, const Schema& schema, ClassCounts counts);

// A threshold: a number, or a date as ISO text.
std::string json_bound(const Schema& schema, ColumnId column, double bound);

}  // namespace id3
