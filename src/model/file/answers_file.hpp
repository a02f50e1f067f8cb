// The keys of a model file that say what each rule answers, and what training rows it had.
#pragma once

#include "model/class_counts.hpp"
#include "model/file/json_fields.hpp"
#include "model/rule_set.hpp"
#include "text/json_writer.hpp"

namespace id3 {

// The costs and the positive class. Nothing is written for a model that has neither.
void write_objective(JsonWriter& json, const Objective& objective);
Objective read_objective(const Json& model, std::size_t classes);

// The parallel arrays that have an item for each answer.
void write_answers(JsonWriter& json, const RuleSet& model);

// Fills in `model.answers`, which must be empty, for the model's schema and shape.
void read_answers(const Json& arrays, RuleSet& model);

// Takes a share for each class.
std::vector<ClassShare> read_shares(std::size_t classes, const std::function<double()>& next_share);

}  // namespace id3
