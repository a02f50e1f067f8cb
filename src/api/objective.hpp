// From costs, a positive class and constraints, as the user named them, to an Objective and Constraints.
#pragma once

#include <id3/rule_options.hpp>
#include <id3/rules.hpp>

#include "model/constraints.hpp"
#include "table/dataset.hpp"
#include "text/feedback.hpp"

namespace id3 {

bool has_objective(const RuleOptions& options);

// Throws for what is wrong whatever the table holds.
void check_objective(const RuleOptions& options);

Objective objective_for(const RuleOptions& options, const Dataset& data, const Feedback& feedback);
Objective objective_for(const Rules& rules, const Dataset& data);

// Of two classes, the one that means yes, or else the rarer.
ClassId likelier_positive(const ColumnInfo& target, ClassCounts counts);

// A scorecard for classes needs a positive one. Of two, it takes the likelier.
void choose_class_for_points(Objective& objective, const Dataset& data, const Feedback& feedback);

// Throws for what is wrong whatever the table holds.
void check_constraints(const RuleOptions& options);

Constraints constraints_for(const RuleOptions& options, const Dataset& data, const Objective& objective);

// Matched as a cell is.
ClassId class_called(const ColumnInfo& target, const std::string& typed, Option option);

// The same for a class that must have training rows, among `counts`.
ClassId positive_class(const ColumnInfo& target, ClassCounts counts, const std::string& typed, Option option);

}  // namespace id3
