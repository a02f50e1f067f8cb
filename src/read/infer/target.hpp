// Checks that a table's target suits the task, and finds the cells of it that name no class.
#pragma once

#include "read/infer/raw_table.hpp"

namespace id3 {

// For a target that was read for classes: its values that stand for none, such as NA and #DIV/0!.
std::vector<std::string> unavailable_classes(const ProfiledColumn& target, const SourceSchema& source);

// Throws if the target cannot be predicted as the choice's task says.
void check_target(const ProfiledColumn& target, const ColumnChoice& choice, const SourceSchema& source,
                  const Feedback& feedback);

// For a column that is named like a pivot table's count.
// Throws, with its line, if one extreme target would decide the model. `position` is the target's in the
// source.
void refuse_gross_outlier(const Dataset& data, BatchSource& source, std::size_t position);

void suggest_frequency(std::string_view name, const Feedback& feedback);

}  // namespace id3
