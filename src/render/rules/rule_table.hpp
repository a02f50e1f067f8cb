// A model's rules as a table, for a page or a spreadsheet. A linear model's table is that of its
// coefficients.
#pragma once

#include <id3/metrics.hpp>

#include "render/document/document.hpp"
#include "render/rules/disclosure.hpp"

namespace id3 {

// How the rules did on other rows than their training ones, if any were tried.
struct RuleTrial {
    const Metrics* metrics = nullptr;
    std::string_view name{};  // "held-out"
};

// The table, with all that the printed rules say around it: notes, named lists and fallbacks.
doc::Document rules_document(const RuleSet& model, const RuleTrial& trial = {},
                             const Disclosure& disclosure = {});

// One table that needs no notes: conditions are in full, and the fallbacks are its last rows.
doc::Table rules_sheet(const RuleSet& model);

// "mostly Yes", since the rules of a pool do not all answer alike.
std::string answer_of_pool(const RuleSet& model, NodeId pool);

// Beside a positive class, all others are grey.
std::string colour_of_class(const Answers& answers, ClassId label);
std::string colour_of_others();

}  // namespace id3
