// How many rows of each class a node holds.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "table/codes.hpp"

namespace id3 {

using ClassId = Code;  // a code of the target column
using RowCount = std::uint32_t;

struct ClassCount {
    ClassId label = 0;
    RowCount rows = 0;

    bool operator==(const ClassCount&) const = default;
};

// Only the classes that are present, in ascending order, so that many classes cost a small node nothing.
using ClassCounts = std::span<const ClassCount>;

inline RowCount total_rows(ClassCounts counts) {
    RowCount total = 0;
    for (const ClassCount& count : counts) total += count.rows;
    return total;
}

// A tie goes to the parent's class, and then to the first in sort order.
inline ClassCount majority(ClassCounts counts, std::optional<ClassId> parent_label) {
    ClassCount best;
    for (const ClassCount& count : counts) {
        if (count.rows > best.rows || (count.rows == best.rows && count.label == parent_label)) best = count;
    }
    return best;
}

}  // namespace id3
