#include "csv/raw_column.hpp"

#include "csv/cell.hpp"

namespace id3 {

void RawColumn::reserve(std::size_t rows) {
    read_as_ == ReadAs::text ? cells.codes.reserve(rows) : cells.numbers.reserve(rows);
}

void RawColumn::append(const ColumnPiece& piece, std::span<const double> piece_numbers,
                       const Records& records, std::size_t first_line) {
    piece_codes_.clear();
    for (const Dictionary::Entry& entry : piece.spellings.entries()) {
        std::string value = cell_value(entry.text);
        auto found = code_of_.find(value);
        if (found == code_of_.end()) {
            spellings.push_back({std::move(value), {}});
            found = code_of_.emplace(spellings.back().value, static_cast<Code>(code_of_.size())).first;
        }
        spellings[found->second].cells.add({entry.cells, records.rows[entry.first_row].line}, first_line);
        piece_codes_.push_back(found->second);
    }
    if (read_as_ == ReadAs::text) {
        cells.codes.append(piece.keys, piece_codes_);
    } else {
        cells.numbers.resize(cells.numbers.size() + piece_numbers.size());
        std::ranges::copy(piece_numbers, cells.numbers.end() - std::ssize(piece_numbers));
    }
}

}  // namespace id3
