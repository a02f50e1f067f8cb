// A regression tree as numbered if-then rules.
#pragma once

#include "model/file/trained_model.hpp"
#include "text/json_writer.hpp"

namespace id3 {

// The rules, the fallbacks, the stand-ins and each column's share of the gain.
void write_rules(Output& out, const RegressionTree& model);

// Whole lines on the stand-ins and on days, if any formula needs them.
std::string remarks_on_formulas(const RegressionTree& model);

// What the importances are shares of.
std::string_view name_of_gain(const RegressionTree& model);

void write_model_fields(JsonWriter& json, const RegressionTree& model);

// `mean`, `sd` and `rows`, and any formula.
void write_answer_fields(JsonWriter& json, const RegressionTree& model, AnswerId answer);

}  // namespace id3
