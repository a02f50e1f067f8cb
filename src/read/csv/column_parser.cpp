#include "read/csv/column_parser.hpp"

#include <algorithm>
#include <array>

#include "read/csv/short_decimal.hpp"
#include "read/scan/cell.hpp"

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

// The styles that short decimals were met in. Marking one is quicker than NumberStyles::add.
class ShortStyles {
public:
    void mark(const NumberStyle& style) {
        met_[4 * (8 * style.whole_digits + style.decimals) + (style.starts_with_zero ? 2 : 0) +
             (style.ends_with_zero ? 1 : 0)] = true;
    }

    void add_to(NumberStyles& styles) const {
        for (std::size_t i = 0; i < met_.size(); ++i) {
            if (met_[i]) styles.add({i / 32, i / 4 % 8, (i & 2) != 0, (i & 1) != 0});
        }
    }

private:
    std::array<bool, std::size_t{4} * 8 * 9> met_{};
};

}  // namespace

void ColumnParser::parse(const Records& records, const PieceRequest& request, const MissingMarkers& missing,
                         ColumnPiece& piece) {
    written_.clear();
    if (request.read_as == ReadAs::text) {
        parse_text(records, request.position, piece);
    } else {
        request.with_styles ? parse_numbers<true>(records, request.position, request.mark, piece)
                            : parse_numbers<false>(records, request.position, request.mark, piece);
        for (const double marker : missing.numbers())
            std::ranges::replace(piece.numbers, marker, missing_number);
    }

    // The strings of the last chunk lend their memory.
    const std::span<const Dictionary::Entry> entries = written_.entries();
    piece.spellings.resize(entries.size());
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const auto& [text, first_row, cells] = entries[i];
        Spelling& spelling = piece.spellings[i];
        spelling.cells = {cells, records.rows[first_row].line};
        if (records.fields().plain_ascii && starts_plainly(text) && text.back() > ' ') {
            spelling.value = text;
        } else {
            spelling.value = cell_value(text);
        }
    }
}

void ColumnParser::parse_text(const Records& records, std::size_t column, ColumnPiece& piece) {
    const ColumnView cells(records, column);
    piece.numbers.clear();
    piece.keys.resize(cells.size);
    written_.intern_all(cells, piece.keys);
}

template <bool WithStyles>
void ColumnParser::parse_numbers(const Records& records, std::size_t column, DecimalMark mark,
                                 ColumnPiece& piece) {
    const ColumnView cells(records, column);
    piece.keys.clear();
    piece.other_rows.clear();
    piece.numbers.resize(cells.size);
    piece.styles = {};
    ShortStyles short_styles;
    double* const into = piece.numbers.data();
    for (RowId row = 0; row < cells.size; ++row) {
        if (const auto number = parse_short_decimal(cells[row], mark)) {
            into[row] = number->value;
            if constexpr (WithStyles) short_styles.mark(number->style);
        } else if (const auto longer = parse_longer_number(cells[row], mark)) {
            into[row] = *longer;
            if constexpr (WithStyles) piece.styles.add(cells[row], mark);
        } else {
            into[row] = missing_number;
            piece.keys.push_back(written_.intern(cells[row], row));
            piece.other_rows.push_back(row);
        }
    }
    if constexpr (WithStyles) short_styles.add_to(piece.styles);
}

}  // namespace id3
