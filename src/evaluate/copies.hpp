// Identical rows that chance cannot explain, as a double export or oversampling leaves them.
#pragma once

#include "table/dataset.hpp"

namespace id3 {

struct Copies {
    Buffer<GroupKey> groups{};  // the table's own, and one more for each row that has such copies
    std::size_t rows = 0;       // that repeat an earlier one
};

// None if they are too few to matter. Rows that have a group already are passed over.
std::optional<Copies> find_copies(const Dataset& data);

// The cells' own groups, and for each other row one that it shares with the rows of the same inputs.
Buffer<GroupKey> groups_of_identical_rows(const Schema& schema, const Cells& cells);

}  // namespace id3
