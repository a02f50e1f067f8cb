// Moves a node's rows so that those of each branch lie together.
#pragma once

#include "learn/tally/features.hpp"
#include "model/shape/split.hpp"

namespace id3 {

// A node's part of the one array of row numbers, and the same part of a spare array.
struct RowSlice {
    std::span<RowId> rows;
    std::span<RowId> spare;
};

// One slice for each branch, with rows still in ascending order. Every row must fit a branch.
std::vector<RowSlice> partition(const Split& split, const Features& features, RowSlice node);

}  // namespace id3
