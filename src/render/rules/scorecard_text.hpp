// A scorecard for people: its rules by column, and what each total means.
#pragma once

#include "model/total_bands.hpp"
#include "render/document/document.hpp"
#include "render/rules/disclosure.hpp"
#include "render/words/wording.hpp"

namespace id3 {

// For a terminal. The document refers to the model.
doc::Document scorecard_text(const RuleSet& model);

// For a page: the table of points, and then the totals.
doc::Document scorecard_tables(const RuleSet& model, const Disclosure& disclosure,
                               const ConditionWording& wording);

// The base, and a row for each rule.
doc::Table points_table(const RuleSet& model, const Disclosure& disclosure, const ConditionWording& wording);

// "up to 2", "3 to 5", "6 or more"; for amounts, "over 1.5 to 2"
std::string describe(const RuleSet& model, const Band& band);

}  // namespace id3
