// Target leakage: columns that tell the class so well that they may have been filled in after it was known.
#pragma once

#include <vector>

#include "table/dataset.hpp"

namespace id3 {

struct LeakingColumn {
    ColumnId column = 0;
    double accuracy = 0;  // of that column alone
};

// Those that get 99.5% of the rows right. None in a table of under 100 rows, or where one class has 95%.
std::vector<LeakingColumn> find_leaking_columns(const Dataset& data);

}  // namespace id3
