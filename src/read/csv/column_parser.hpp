// Turns one column of a chunk's records into a ColumnPiece.
#pragma once

#include "read/columns/column_piece.hpp"
#include "read/csv/dictionary.hpp"
#include "read/csv/records.hpp"

namespace id3 {

// Holds scratch memory, so each thread needs its own.
class ColumnParser {
public:
    // `piece` is an argument so that its memory serves again for the next chunk.
    void parse(const Records& records, const PieceRequest& request, const MissingMarkers& missing,
               ColumnPiece& piece);

private:
    void parse_text(const Records& records, std::size_t column, ColumnPiece& piece);
    template <bool WithStyles>  // so that a column which needs none does not pay for them
    void parse_numbers(const Records& records, std::size_t column, DecimalMark mark, ColumnPiece& piece);

    Dictionary written_;  // points into the chunk
};

}  // namespace id3
