// The reasons for a linear model's answer: what each column of the row adds to it.
#pragma once

#include <map>

#include "model/file/trained_model.hpp"
#include "text/json_writer.hpp"

namespace id3 {

// `cells` has one row, and `values` is that row as text, by column (empty if missing).
void write_reasons(Output& out, const LinearModel& model, const Cells& cells,
                   std::span<const std::string> values);
void write_reason_fields(JsonWriter& json, const LinearModel& model, const Cells& cells,
                         std::span<const std::string> values);

// As an array. `amounts` are by column.
void write_contributions(JsonWriter& json, const Schema& schema, const std::map<ColumnId, double>& amounts,
                         std::span<const std::string> values);

}  // namespace id3
