#include "read/columns/raw_column.hpp"

#include <algorithm>

namespace id3 {

void RawColumn::reserve(std::size_t rows) {
    read_as_ == ReadAs::text ? cells.codes.reserve(rows) : cells.numbers.reserve(rows);
}

void RawColumn::append(const ColumnPiece& piece, std::size_t first_line) {
    written.add_written(piece.written);
    piece_values_.resize(piece.spellings.size());
    std::ranges::transform(piece.spellings, piece_values_.begin(), &PieceSpelling::value);
    piece_codes_.resize(piece_values_.size());
    index_.find_or_add(piece_values_, piece_codes_);
    for (std::size_t i = 0; i < piece_codes_.size(); ++i) {
        if (piece_codes_[i] < counts_.size()) continue;
        spellings.push_back(
            {std::string(piece_values_[i]), {0, first_line + piece.spellings[i].cells.first_line}});
        counts_.push_back(0);
    }
    // A loop of its own, so that its waits for memory overlap.
    for (std::size_t i = 0; i < piece_codes_.size(); ++i)
        counts_[piece_codes_[i]] += static_cast<RowCount>(piece.spellings[i].cells.count);

    if (read_as_ == ReadAs::text) {
        cells.codes.append(piece.keys, piece_codes_);
    } else {
        styles.add(piece.styles);
        cells.numbers.resize(cells.numbers.size() + piece.numbers.size());
        std::ranges::copy(piece.numbers, cells.numbers.end() - std::ssize(piece.numbers));
    }
}

void RawColumn::finish() {
    for (std::size_t code = 0; code < counts_.size(); ++code) spellings[code].cells.count = counts_[code];
    index_ = {};
}

}  // namespace id3
