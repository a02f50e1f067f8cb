// Target leakage: columns that tell the target so well that they may have been filled in after it was known.
#pragma once

#include <vector>

#include "model/class_counts.hpp"
#include "table/dataset.hpp"

namespace id3 {

struct LeakingColumn {
    ColumnId column = 0;
    double score = 0;  // of that column alone: its accuracy, or for a numeric target its R²
};

// Those that get 99.5% of the rows right and save nine tenths of the baseline's errors, or that reach an R²
// of 0.99. A positive class stands against all the others. None in a table of under 100 rows.
std::vector<LeakingColumn> find_leaking_columns(const Dataset& data, std::optional<ClassId> positive);

}  // namespace id3
