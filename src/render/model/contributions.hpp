// The reasons for a linear model's answer: what each column of the row adds to it.
#pragma once

#include "model/file/trained_model.hpp"
#include "text/json_writer.hpp"

namespace id3 {

// `cells` has one row, and `values` is that row as text, by column (empty if missing).
void write_reasons(Output& out, const Regressor& model, AnswerId answer, const Cells& cells,
                   std::span<const std::string> values);
void write_reason_fields(JsonWriter& json, const Regressor& model, AnswerId answer, const Cells& cells,
                         std::span<const std::string> values);

}  // namespace id3
