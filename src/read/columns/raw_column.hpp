// A whole column as it was read, before its type is decided.
#pragma once

#include <deque>

#include "read/columns/column_piece.hpp"
#include "read/columns/text_index.hpp"

namespace id3 {

struct Spelling {
    std::string value;
    Sightings cells;
};

// Reading as text loses nothing. Reading as numbers is the fast path for a column that looks numeric.
enum class ReadAs { text, numbers };

class RawColumn {
public:
    explicit RawColumn(ReadAs read_as) : read_as_(read_as) {}

    [[nodiscard]] ReadAs read_as() const { return read_as_; }
    void reserve(std::size_t rows);
    void append(const ColumnPiece& piece, std::span<const double> piece_numbers, const Records& records,
                std::size_t first_line);

    // Each distinct value; but when read as numbers, only those that are no plain number.
    std::deque<Spelling> spellings;
    Column cells;  // codes index `spellings`

private:
    ReadAs read_as_;
    TextIndex index_;  // of `spellings`
    std::vector<Code> piece_codes_;
};

}  // namespace id3
