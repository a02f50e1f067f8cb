// A tree or a list of classes as numbered if-then rules.
#pragma once

#include "evaluate/outcomes.hpp"
#include "model/file/trained_model.hpp"
#include "text/output.hpp"

namespace id3 {

// The rules, the fallbacks and each column's share of the gain. Ranked rules also show how they did on any
// `unseen` rows.
void write_rules(Output& out, const Classifier& model, std::span<const RuleOutcome> unseen = {});

// What the importances are shares of.
std::string_view name_of_gain(const Classifier& model);

// A sentence, for a model that has costs.
std::string describe_costs(const Classifier& model);

}  // namespace id3
