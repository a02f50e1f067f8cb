// What to do after a first look: which target to name, which columns to leave out, and how to train.
#pragma once

#include <id3/describe.hpp>

#include "model/class_counts.hpp"
#include "table/selection.hpp"

namespace id3 {

// Up to three, the likeliest first. The columns must be in the order of the input.
std::vector<std::string> likely_targets(const TableSummary& summary);

// Marks the columns that a first model is better without.
void raise_concerns(const Dataset& data, std::optional<ClassId> positive, TableSummary& summary);

// A column that seems to count the rows of a pivot table, since all the others are categories.
std::optional<ColumnId> frequency_column_of(const Dataset& data);

// `table` has the user's own options.
std::string training_command(const Input& input, TableOptions table, const Dataset& data,
                             const TableSummary& summary, OptionNames names);

}  // namespace id3
