// Turns columns of a chunk's records into ColumnPieces.
#pragma once

#include <tbb/enumerable_thread_specific.h>

#include "read/columns/column_piece.hpp"
#include "read/csv/dictionary.hpp"
#include "read/csv/records.hpp"

namespace id3 {

// Threads may share one.
class ColumnParser {
public:
    // A piece for each request. They are an argument so that their memory serves again for the next chunk.
    void parse(const Records& records, std::span<const PieceRequest> requests, const MissingMarkers& missing,
               std::vector<ColumnPiece>& pieces);

private:
    // Scratch memory, by request. They point into the chunk.
    tbb::enumerable_thread_specific<std::vector<Dictionary>> dictionaries_{
        [] { return std::vector<Dictionary>(); }};
};

}  // namespace id3
