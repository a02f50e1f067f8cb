// Puts rows in the order of their numbers.
#pragma once

#include "table/dataset.hpp"

namespace id3 {

struct NumberedRow {
    double number = 0;  // not missing
    RowId row = 0;

    bool operator==(const NumberedRow&) const = default;
};

// Ascending and stable. It is a radix sort, since comparisons of random numbers are often mispredicted.
void sort_by_number(std::vector<NumberedRow>& rows);

}  // namespace id3
