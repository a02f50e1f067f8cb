// A model's rules as a table.
#pragma once

#include "render/tables/rule_columns.hpp"

namespace id3 {

// The table, with all that the printed rules say around it: notes, named lists and fallbacks.
// For a linear model it is the equation.
doc::Document rules_document(const TrainedModel& model, const RuleTrial& trial = {},
                             const Disclosure& disclosure = {});

// One table that needs no notes: conditions are in full, and the fallbacks are its last rows.
doc::Table rules_sheet(const TrainedModel& model);

}  // namespace id3
