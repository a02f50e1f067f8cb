// A model as text for a terminal: numbered if-then rules, or an indented outline.
#pragma once

#include <id3/metrics.hpp>

#include "model/rule_set.hpp"
#include "render/document/document.hpp"

namespace id3 {

// The rules, the fallbacks and each column's share of the gain; or else the equation. Rules that have a rate
// also show how they did on any `unseen` rows. The document refers to both. Of a tree or a list that has
// more, it shows only the `first_rules`, and no fallbacks.
doc::Document rules_text(const RuleSet& model, const Metrics* unseen = nullptr,
                         std::optional<std::size_t> first_rules = {});

// A node at `max_depth` stands for all that lies below it. The listing refers to the model.
doc::Listing outline_text(const RuleSet& model, std::optional<std::size_t> max_depth,
                          std::optional<std::size_t> first_rules);

// The sentences that go with the rules, in the terminal and on a page. Each is empty where it does not apply.
std::string remark_on_order(const RuleSet& model);
std::string remark_on_empty_rules(const RuleSet& model);
std::string remark_on_constraints(const RuleSet& model);
std::string remark_on_costs(const RuleSet& model);
std::string remark_on_formulas(const RuleSet& model);

// "On average, 32% have Survived = Yes.", or both rates if that of the unseen rows is another.
std::string describe_average(const RuleSet& model, const Metrics* unseen, std::string_view which);

// What acting on the rules above the average would reach, if there are any. `which` names the unseen rows.
std::string describe_reach(const RuleSet& model, const Metrics* unseen, std::string_view which);

}  // namespace id3
