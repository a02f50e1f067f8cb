// A classifier's answer for one row, and the reasons for it.
#pragma once

#include "model/file/trained_model.hpp"
#include "render/model/route.hpp"

namespace id3 {

// Why no branch fits, for an answer that came from an inner node.
std::string describe_fallback(const Classifier& model, const AnsweredRow& row);

// A line for each class.
void write_shares(Output& out, const Classifier& model, NodeId node);

void write_reasons(Output& out, const Classifier& model, const AnsweredRow& row, const Cells& cells);
void write_reason_fields(JsonWriter& json, const Classifier& model, const AnsweredRow& row,
                         const Cells& cells);
void write_prediction_fields(JsonWriter& json, const Classifier& model, NodeId node);

}  // namespace id3
