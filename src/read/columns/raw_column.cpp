#include "read/columns/raw_column.hpp"

#include "read/csv/cell.hpp"

namespace id3 {

void RawColumn::reserve(std::size_t rows) {
    read_as_ == ReadAs::text ? cells.codes.reserve(rows) : cells.numbers.reserve(rows);
}

void RawColumn::append(const ColumnPiece& piece, std::span<const double> piece_numbers,
                       const Records& records, std::size_t first_line) {
    piece_codes_.clear();
    const auto entries = piece.spellings.entries();
    for (const Dictionary::Entry& entry : entries) {
        std::string value = cell_value(entry.text);
        std::optional<Code> code = index_.find(value);
        if (!code) {
            code = index_.add(value);
            spellings.push_back({std::move(value), {}});
        }
        piece_codes_.push_back(*code);
    }
    // A loop of its own, so that its waits for memory overlap.
    for (std::size_t i = 0; i < entries.size(); ++i)
        spellings[piece_codes_[i]].cells.add({entries[i].cells, records.rows[entries[i].first_row].line},
                                             first_line);
    if (read_as_ == ReadAs::text) {
        cells.codes.append(piece.keys, piece_codes_);
    } else {
        cells.numbers.resize(cells.numbers.size() + piece_numbers.size());
        std::ranges::copy(piece_numbers, cells.numbers.end() - std::ssize(piece_numbers));
    }
}

}  // namespace id3
