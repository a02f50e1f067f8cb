// One column of one chunk, parsed without building a string for any cell.
#pragma once

#include "csv/dictionary.hpp"
#include "csv/records.hpp"
#include "table/dataset.hpp"

namespace id3 {

struct ColumnPiece {
    Dictionary spellings;        // as written, and pointing into the chunk
    Buffer<std::uint32_t> keys;  // into `spellings`

    // Every cell gets a key.
    void read_text(const Records& records, std::size_t column);

    // Plain numbers go to `numbers`. Each other cell is NaN there, and gets a key and an entry in
    // `other_rows`.
    void read_numbers(const Records& records, std::size_t column, DecimalMark mark,
                      const MissingMarkers& missing, Buffer<double>& numbers);
    std::vector<RowId> other_rows;
};

// Removes the rows that have no target, and counts them.
Sightings drop_rows_without(Records& records, std::size_t target, const MissingMarkers& missing);

void note_rows_without_target(const Sightings& rows, const Layout& layout, std::size_t target,
                              const Feedback& feedback);

}  // namespace id3
