// A model's answer for one row as `predict` prints it, and the reasons for that answer.
#pragma once

#include "model/rule_set.hpp"
#include "text/json_writer.hpp"

namespace id3 {

struct AnsweredRow {
    AnswerId answer = overall_answer;
    const Cells& cells;                   // of this row alone
    std::span<const std::string> values;  // the same as text, by column, and empty where they are missing
};

// `predicted`, `confidence`, `rule` or `points`, and the shares, for a model of classes.
void write_class_prediction_fields(JsonWriter& json, const RuleSet& model, AnswerId answer);

// A line for each class.
void write_shares(Output& out, const RuleSet& model, AnswerId answer);

// Why no branch fits, for an answer that came from an inner node.
std::string describe_fallback(const RuleSet& model, const AnsweredRow& row);

// The rule, any that the row failed on the way, the row's values, and the parts of a sum.
void write_reasons(Output& out, const RuleSet& model, const AnsweredRow& row);
void write_reason_fields(JsonWriter& json, const RuleSet& model, const AnsweredRow& row);

}  // namespace id3
