// The reasons for a regression tree's answer for one row.
#pragma once

#include "model/file/trained_model.hpp"
#include "render/model/route.hpp"

namespace id3 {

// Why no branch fits, for an answer that came from an inner node.
std::string describe_fallback(const RegressionTree& model, const AnsweredRow& row);

// `cells` hold the one row.
void write_reasons(Output& out, const RegressionTree& model, const AnsweredRow& row, const Cells& cells);
void write_reason_fields(JsonWriter& json, const RegressionTree& model, const AnsweredRow& row,
                         const Cells& cells);

}  // namespace id3
