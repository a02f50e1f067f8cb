#include "read/columns/raw_column.hpp"

namespace id3 {

void RawColumn::reserve(std::size_t rows) {
    read_as_ == ReadAs::text ? cells.codes.reserve(rows) : cells.numbers.reserve(rows);
}

void RawColumn::append(const ColumnPiece& piece, std::size_t first_line) {
    piece_codes_.clear();
    for (const Spelling& spelling : piece.spellings) {
        std::optional<Code> code = index_.find(spelling.value);
        if (!code) {
            code = index_.add(spelling.value);
            spellings.push_back({spelling.value, {}});
        }
        piece_codes_.push_back(*code);
    }
    // A loop of its own, so that its waits for memory overlap.
    for (std::size_t i = 0; i < piece_codes_.size(); ++i)
        spellings[piece_codes_[i]].cells.add(piece.spellings[i].cells, first_line);

    if (read_as_ == ReadAs::text) {
        cells.codes.append(piece.keys, piece_codes_);
    } else {
        styles.add(piece.styles);
        cells.numbers.resize(cells.numbers.size() + piece.numbers.size());
        std::ranges::copy(piece.numbers, cells.numbers.end() - std::ssize(piece.numbers));
    }
}

}  // namespace id3
