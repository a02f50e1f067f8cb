// What a model file tells of its training rows beyond the answers: "bins", "missing_cells" and "term_shares".
#pragma once

#include "model/file/json_fields.hpp"
#include "model/rule_set.hpp"
#include "text/json_writer.hpp"

namespace id3 {

void write_statistics(JsonWriter& json, const RuleSet& model);

// The model must have its schema, its shape and its answers.
void read_statistics(const Json& json, RuleSet& model);

}  // namespace id3
