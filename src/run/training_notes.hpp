// What a person should know about a model that was just trained.
#pragma once

#include <id3/rule_options.hpp>

#include "model/file/trained_model.hpp"
#include "text/feedback.hpp"

namespace id3 {

void note_findings(const Dataset& data, const TrainedModel& model, const Feedback& feedback);

// What to try next, if its rules are many.
std::optional<std::string> advice_on_size(const TrainedModel& model, const RuleOptions& options,
                                          bool target_is_named);

// If one of the columns that a model uses looks like a pivot table's count.
void note_frequency_column(const Dataset& data, std::span<const ColumnId> used, const Feedback& feedback);

}  // namespace id3
