#include "read/columns/column_piece.hpp"

#include <algorithm>

#include "read/csv/cell.hpp"
#include "read/csv/short_decimal.hpp"

namespace id3 {
namespace {

// Copies what the loops need into locals, which the compiler then knows that no store can change.
struct ColumnView {
    const char* text;
    const std::uint32_t* starts;
    const Fields::Record* rows;
    RowId size;

    ColumnView(const Records& records, std::size_t column)
        : text(records.chunk.bytes.data()),
          starts(records.fields().starts.data() + std::min(column, records.fields().starts.size())),
          rows(records.rows.data()),
          size(static_cast<RowId>(records.rows.size())) {}

    std::string_view operator[](std::size_t row) const {
        const std::uint32_t* start = starts + rows[row].first_field;
        return {text + start[0], start[1] - start[0] - 1};
    }
};

std::optional<double> parse_longer_number(std::string_view written, DecimalMark mark) {
    const std::string_view text = bare_cell(written);
    return is_huge_integer(text) ? std::nullopt : parse_number(text, mark);
}

}  // namespace

void ColumnPiece::read_text(const Records& records, std::size_t column) {
    const ColumnView cells(records, column);
    spellings.clear();
    keys.resize(cells.size);
    spellings.intern_all(cells, keys);
}

void ColumnPiece::read_numbers(const Records& records, std::size_t column, DecimalMark mark,
                               const MissingMarkers& missing, Buffer<double>& numbers) {
    const ColumnView cells(records, column);
    spellings.clear();
    keys.clear();
    other_rows.clear();
    numbers.resize(cells.size);
    double* const into = numbers.data();
    for (RowId row = 0; row < cells.size; ++row) {
        if (const auto number = parse_short_decimal(cells[row], mark)) {
            into[row] = *number;
        } else if (const auto longer = parse_longer_number(cells[row], mark)) {
            into[row] = *longer;
        } else {
            into[row] = missing_number;
            keys.push_back(spellings.intern(cells[row], row));
            other_rows.push_back(row);
        }
    }
    for (const double marker : missing.numbers()) std::ranges::replace(numbers, marker, missing_number);
}

}  // namespace id3
