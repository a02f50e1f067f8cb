// Sets some of a table's rows aside, to measure a model on.
#pragma once

#include "table/dataset.hpp"

namespace id3 {

struct Holdout {
    Dataset kept;
    Cells held_out;
};

// That share of each class, but never a class's last row. `kept` forgets the categories that only those rows
// had, so they are as new as they would be in another file.
Holdout hold_out(const Dataset& whole, double share, std::uint64_t seed);

}  // namespace id3
