// Turns columns of a chunk's records into ColumnPieces.
#pragma once

#include "read/columns/column_piece.hpp"
#include "read/csv/dictionary.hpp"
#include "read/csv/records.hpp"

namespace id3 {

// Holds scratch memory, so each thread needs its own.
class ColumnParser {
public:
    // A piece for each request. They are an argument so that their memory serves again for the next chunk.
    void parse(const Records& records, std::span<const PieceRequest> requests, const MissingMarkers& missing,
               std::vector<ColumnPiece>& pieces);

private:
    std::vector<Dictionary> written_;  // by request; they point into the chunk
};

}  // namespace id3
