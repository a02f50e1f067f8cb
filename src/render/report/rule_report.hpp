// How each rule did on rows whose classes are known, beside how it did in training.
#pragma once

#include "evaluate/class_metrics.hpp"
#include "model/file/trained_model.hpp"
#include "text/json_writer.hpp"

namespace id3 {

// Those of the leaves that go into a table of rules, in order. Of too many it takes those with the most rows,
// and says so.
std::vector<NodeId> rules_to_list(Output& out, std::vector<NodeId> leaves,
                                  const std::function<std::size_t(NodeId)>& rows_of);

// `model` is null for cross-validation, whose rows met many trees.

// The gains table if a class is positive, and otherwise each rule's accuracy. It ends in a blank line.
void write_rule_table(Output& out, const Classifier* model, const ClassMetrics& metrics);

// `by_rule` and `gains`, where they apply.
void write_rule_fields(JsonWriter& json, const Classifier* model, const ClassMetrics& metrics);

}  // namespace id3
