// What a person should know about a model that was just trained.
#pragma once

#include <id3/rule_options.hpp>

#include "model/rule_set.hpp"
#include "text/feedback.hpp"

namespace id3 {

void note_on_rules(const Dataset& data, const RuleSet& model, const Feedback& feedback);

// `dropped` are the terms that the fit left out, and `source` names the table.
void note_on_equation(const Dataset& data, const RuleSet& model, std::span<const Term> dropped,
                      const std::string& source, const Feedback& feedback);

// What to try next, if its rules are many.
std::optional<Message> advice_on_size(const RuleSet& model, const RuleOptions& options, bool target_is_named);

}  // namespace id3
