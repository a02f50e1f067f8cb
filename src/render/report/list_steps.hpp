// The worked solution of a rule list: what each rule saves, and why it has the conditions that it has.
#pragma once

#include "learn/list/train_list.hpp"
#include "model/file/trained_model.hpp"
#include "text/json_writer.hpp"

namespace id3 {

void write_steps(Output& out, const Classifier& model, std::span<const RuleStep> steps, double price);

// As an array, with an item for each rule.
void write_steps(JsonWriter& json, const Classifier& model, std::span<const RuleStep> steps, double price);

}  // namespace id3
