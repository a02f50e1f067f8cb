// Puts written rules, or the tests of a saved model, into the columns and codes of a table.
#pragma once

#include "learn/refit/refit.hpp"
#include "model/language/syntax.hpp"
#include "text/feedback.hpp"

namespace id3 {

// A scorecard, or an ordered list that ends with a rule for all other rows. `schema` starts as the table's,
// and gains the values that only the rules name.
GivenRules given_rules(const WrittenRules& written, Schema& schema, const Dataset& table,
                       const Feedback& feedback);

// The table must have been read with the model's tested columns as needed ones. Its codes become the model's.
GivenRules given_rules(const RuleSet& model, Dataset& table);

}  // namespace id3
