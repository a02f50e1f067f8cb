// The "bins" of a model file.
#pragma once

#include "model/file/json_fields.hpp"
#include "model/rule_set.hpp"
#include "text/json_writer.hpp"

namespace id3 {

void write_bins(JsonWriter& json, std::span<const ColumnBins> all);

// The model must have its schema and its shape.
std::vector<ColumnBins> read_bins(const Json& json, const RuleSet& model);

}  // namespace id3
