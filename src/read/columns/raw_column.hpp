// A whole column as it was read, before its type is decided.
#pragma once

#include <deque>

#include "read/columns/column_piece.hpp"
#include "table/text_index.hpp"

namespace id3 {

struct Spelling {
    std::string value;
    Sightings cells;
};

class RawColumn {
public:
    explicit RawColumn(ReadAs read_as) : read_as_(read_as) {}

    [[nodiscard]] ReadAs read_as() const { return read_as_; }
    void reserve(std::size_t rows);
    void append(const ColumnPiece& piece, std::size_t first_line);
    void finish();  // after the last piece

    // Each distinct value; but when read as numbers, only those that are no plain number.
    std::deque<Spelling> spellings;
    Column cells;         // codes index `spellings`
    NumberStyles styles;  // of the plain numbers, when read as numbers
    Notation written;     // as in a ColumnPiece

private:
    ReadAs read_as_;
    TextIndex index_;               // of `spellings`
    std::vector<RowCount> counts_;  // likewise; apart from them, they take less of the cache
    std::vector<std::string_view> piece_values_;
    std::vector<Code> piece_codes_;
};

}  // namespace id3
