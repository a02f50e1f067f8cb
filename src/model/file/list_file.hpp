// The arrays of a model file that hold the conditions of a rule list.
#pragma once

#include "model/file/json_fields.hpp"
#include "model/shape/rule_list.hpp"
#include "text/json_writer.hpp"

namespace id3 {

void write_premises(JsonWriter& json, const RuleList& list);
RuleList read_premises(const Json& arrays, const Schema& schema);

}  // namespace id3
