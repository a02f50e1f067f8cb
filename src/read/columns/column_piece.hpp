// Some rows of one column, as the reader of any format hands them on. It copies no cell's text, so it is
// valid only while the reader keeps that. Lines count from the piece's own start.
#pragma once

#include <forward_list>

#include "read/columns/number_styles.hpp"
#include "read/columns/sightings.hpp"
#include "table/dataset.hpp"

namespace id3 {

struct PieceSpelling {
    std::string_view value;  // in the reader's own text, or in the piece's `rewritten`
    Sightings cells;
};

// Reading as text loses nothing. Reading as numbers is the fast path for a column that looks numeric.
enum class ReadAs { text, numbers };

struct PieceRequest {
    std::size_t position = 0;  // of the column in the file
    ReadAs read_as = ReadAs::text;
    DecimalMark mark = DecimalMark::point;
    bool with_styles = false;
};

// As text, every cell gets a key. As numbers, plain ones go to `numbers`, and any other cell is NaN there,
// with a key and a place in `other_rows`.
struct ColumnPiece {
    std::vector<PieceSpelling> spellings;      // in the order of their first rows; two may have one value
    Buffer<std::uint32_t> keys;                // into `spellings`
    std::forward_list<std::string> rewritten;  // values that differ from how they were written
    Buffer<double> numbers;
    std::vector<RowId> other_rows;
    NumberStyles styles;  // of `numbers`, if they were asked for
    Notation written;     // the padding and the variants of its cells

    // Makes the spellings' counts those of a file in which each row is repeated.
    void count_copies(std::span<const RowCount> copies) {
        for (std::size_t i = 0; i < keys.size(); ++i)
            spellings[keys[i]].cells.count += copies[numbers.empty() ? i : other_rows[i]] - 1;
    }
};

}  // namespace id3
