// Counts the different numbers that some rows have in one column, without sorting them.
#pragma once

#include "table/dataset.hpp"

namespace id3 {

// Holds scratch memory, so each thread needs its own.
class DistinctNumbers {
public:
    // `numbers` are by row of the table. Missing ones do not count.
    RowCount count(std::span<const double> numbers, Rows rows);

private:
    std::vector<double> slots_;  // a hash set, in which a vacant slot is missing
};

}  // namespace id3
