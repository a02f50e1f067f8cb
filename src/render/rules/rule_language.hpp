// A tree or a list in the rule language, which `refit` reads back to the same answers.
#pragma once

#include "model/rule_set.hpp"
#include "text/output.hpp"

namespace id3 {

void write_rule_language(Output& out, const RuleSet& model);

}  // namespace id3
