// How each rule did on rows whose classes are known, beside how it did in training.
#pragma once

#include "evaluate/class_metrics.hpp"
#include "model/file/trained_model.hpp"
#include "render/document/document.hpp"
#include "text/json_writer.hpp"

namespace id3 {

// Those of the leaves that go into a table of rules, in order. Of too many it takes those with the most rows,
// and the caption says so.
struct ListedRules {
    std::vector<NodeId> leaves{};
    std::string caption{};
};

ListedRules rules_to_list(std::vector<NodeId> leaves, const std::function<std::size_t(NodeId)>& rows_of);

doc::Table accuracy_table(const Classifier& model, const ClassMetrics& metrics);

// Below, `model` is null for cross-validation, whose rows met many trees.

// It needs a positive class.
doc::Table gains_table(const Classifier* model, const ClassMetrics& metrics);

// `by_rule` and `gains`, where they apply.
void write_rule_fields(JsonWriter& json, const Classifier* model, const ClassMetrics& metrics);

}  // namespace id3
