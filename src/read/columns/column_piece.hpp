// One column of one chunk, parsed without building a string for any cell.
#pragma once

#include "read/csv/dictionary.hpp"
#include "read/csv/records.hpp"
#include "table/dataset.hpp"

namespace id3 {

struct ColumnPiece {
    Dictionary spellings;        // as written, and pointing into the chunk
    Buffer<std::uint32_t> keys;  // into `spellings`

    // Every cell gets a key.
    void read_text(const Records& records, std::size_t column);

    // Plain numbers go to `numbers`. Any other cell is NaN there, with a key and a place in `other_rows`.
    void read_numbers(const Records& records, std::size_t column, DecimalMark mark,
                      const MissingMarkers& missing, Buffer<double>& numbers);
    std::vector<RowId> other_rows;
};

}  // namespace id3
