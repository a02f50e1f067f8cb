// From costs and a positive class, as the user named them, to an Aim.
#pragma once

#include <id3/rule_options.hpp>

#include "model/answer/aim.hpp"
#include "table/dataset.hpp"
#include "text/feedback.hpp"

namespace id3 {

bool has_aim(const RuleOptions& options);

// Throws for what is wrong whatever the table holds.
void check_aim(const RuleOptions& options);

Aim aim_for(const RuleOptions& options, const Dataset& data, const Feedback& feedback);

// Matched as a cell is. The class must have training rows, among `counts`.
ClassId positive_class(const ColumnInfo& target, ClassCounts counts, const std::string& typed, Option option);

}  // namespace id3
