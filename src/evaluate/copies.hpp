// Identical rows that chance cannot explain, as a join or oversampling leaves them.
#pragma once

#include "table/dataset.hpp"

namespace id3 {

struct Copies {
    Buffer<GroupKey> groups{};  // the table's own, and one more for each row that has such copies
    std::size_t rows = 0;       // that repeat an earlier one
};

// None if under one row in a hundred is such a copy, or if the table has 20 different rows or fewer. Rows
// that have a group already are passed over.
std::optional<Copies> find_copies(const Dataset& data);

}  // namespace id3
