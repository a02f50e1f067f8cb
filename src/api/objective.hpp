// From costs and a positive class, as the user named them, to an Objective.
#pragma once

#include <id3/rule_options.hpp>
#include <id3/rules.hpp>

#include "model/class_counts.hpp"
#include "table/dataset.hpp"
#include "text/feedback.hpp"

namespace id3 {

bool has_objective(const RuleOptions& options);

// Throws for what is wrong whatever the table holds.
void check_objective(const RuleOptions& options);

Objective objective_for(const RuleOptions& options, const Dataset& data, const Feedback& feedback);
Objective objective_for(const Rules& rules, const Dataset& data);

// Matched as a cell is. The class must have training rows, among `counts`.
ClassId positive_class(const ColumnInfo& target, ClassCounts counts, const std::string& typed, Option option);

}  // namespace id3
