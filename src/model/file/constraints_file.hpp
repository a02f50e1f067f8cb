// A tree's constraints in the model file, with the answers that were pooled to keep them.
#pragma once

#include "model/file/json_fields.hpp"
#include "model/rule_set.hpp"
#include "text/json_writer.hpp"

namespace id3 {

void write_constraints(JsonWriter& json, const RuleSet& model);

// The model must have its answers already.
void read_constraints(const Json& json, RuleSet& model);

}  // namespace id3
