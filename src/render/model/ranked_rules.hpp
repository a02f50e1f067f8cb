// The rules of a model with a positive class, from the highest rate of that class down.
#pragma once

#include "evaluate/outcomes.hpp"
#include "model/file/trained_model.hpp"
#include "text/output.hpp"

namespace id3 {

// By rate in a tree with a positive class, and otherwise as they are.
std::vector<NodeId> in_printed_order(const Classifier& model, std::vector<NodeId> rules);

// "On average, 32% have Survived = Yes."
std::string describe_average(const Classifier& model);

// What acting on the rules above the average would reach, if there are any. `which` names the unseen rows.
std::string describe_reach(const Classifier& model, std::span<const RuleOutcome> unseen,
                           std::string_view which);

// `unseen` is empty, or has every rule, in the tree's order.
void write_ranked_rules(Output& out, const Classifier& model, std::span<const RuleOutcome> unseen);

}  // namespace id3
