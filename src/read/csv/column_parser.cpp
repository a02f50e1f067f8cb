#include "read/csv/column_parser.hpp"

#include <algorithm>
#include <array>

#include "read/csv/short_decimal.hpp"
#include "read/scan/cell.hpp"
#include "read/scan/vector_decimals.hpp"

namespace id3 {
namespace {

// Some rows' cells in one column. Both views copy what the loops need into locals, which the compiler then
// knows that no store can change.
struct AnyCells {
    const char* text;
    const std::uint32_t* starts;
    const Fields::Record* rows;

    std::string_view operator[](std::size_t row) const {
        const std::uint32_t* start = starts + rows[row].first_field;
        return {text + start[0], start[1] - start[0] - 1};
    }
};

// Of rows that follow each other and have one width, as nearly all do.
struct EvenCells {
    const char* text;
    const std::uint32_t* starts;  // from the first row's
    std::size_t width;

    std::string_view operator[](std::size_t row) const {
        const std::uint32_t* start = starts + row * width;
        return {text + start[0], start[1] - start[0] - 1};
    }
};

// The number of fields from each row to the next, if it is always the same.
std::optional<std::size_t> even_width(std::span<const Fields::Record> rows) {
    if (rows.size() < 2) return std::nullopt;
    const std::uint32_t width = rows[1].first_field - rows[0].first_field;
    std::uint32_t differences = 0;
    for (std::size_t row = 1; row < rows.size(); ++row)
        differences |= (rows[row].first_field - rows[row - 1].first_field) ^ width;
    return differences == 0 ? std::optional(width) : std::nullopt;
}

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

// One column of a chunk, as it is read a block of rows at a time.
class PieceWriter {
public:
    PieceWriter(const PieceRequest& request, std::size_t rows, Dictionary& written, ColumnPiece& piece)
        : request_(request), written_(written), piece_(piece) {
        const bool is_text = request.read_as == ReadAs::text;
        written.clear();
        piece.keys.resize(is_text ? rows : 0);
        piece.numbers.resize(is_text ? 0 : rows);
        piece.other_rows.clear();
        piece.styles = {};
        piece.written = {};
    }

    template <typename Cells>
    void add(Cells cells, RowId first, RowId end, DecimalWords& scratch) {
        if (request_.read_as == ReadAs::text)
            return written_.intern_all(cells, first, std::span(piece_.keys).first(end));
        request_.with_styles ? add_with_styles(cells, first, end) : add_numbers(cells, first, end, scratch);
    }

    void finish(const Records& records, const MissingMarkers& missing) {
        for (const double marker : missing.numbers())
            std::ranges::replace(piece_.numbers, marker, missing_number);
        if (request_.with_styles) short_styles_.add_to(piece_.styles);
        const std::span<const Dictionary::Entry> entries = written_.entries();
        const std::vector<std::uint32_t> cells = written_.count(piece_.keys);
        piece_.spellings.resize(entries.size());
        piece_.rewritten.clear();
        for (std::size_t i = 0; i < entries.size(); ++i) {
            const auto& [text, first_row] = entries[i];
            const bool is_plain = records.fields().plain_ascii && starts_plainly(text) && text.back() > ' ';
            piece_.spellings[i] = {is_plain ? text : piece_.rewritten.emplace_front(cell_value(text)),
                                   {cells[i], records.rows[first_row].line}};
            if (is_plain) continue;
            note_padding(text, piece_.written);
            if (request_.read_as == ReadAs::text)
                note_variant(text, piece_.spellings[i].value, piece_.written);
        }
    }

private:
    template <typename Cells>
    void add_numbers(Cells cells, RowId first, RowId end, DecimalWords& words) {
        for (std::size_t row = first; row < end; ++row) words.put(row - first, cells[row]);
        double* const numbers = piece_.numbers.data();
        if (parse_with_vectors(words, static_cast<char>(request_.mark), {numbers + first, numbers + end}))
            return;
        for (RowId row = first; row < end; ++row) {
            if (std::isnan(numbers[row])) add_other(cells[row], row);
        }
    }

    template <typename Cells>
    void add_with_styles(Cells cells, RowId first, RowId end) {
        double* const numbers = piece_.numbers.data();
        const DecimalMark mark = request_.mark;
        for (RowId row = first; row < end; ++row) {
            if (const auto number = parse_short_decimal(cells[row], mark)) {
                numbers[row] = number->value;
                short_styles_.mark(number->style);
            } else {
                add_other(cells[row], row);
            }
        }
    }

    void add_other(std::string_view cell, RowId row) {
        const auto number = parse_longer_number(cell, request_.mark);
        piece_.numbers[row] = number.value_or(missing_number);
        if (number && request_.with_styles) piece_.styles.add(cell, request_.mark);
        if (number && !(is_digit(cell.front()) && is_digit(cell.back()))) note_padding(cell, piece_.written);
        if (number) return;
        piece_.keys.push_back(written_.intern(cell, row));
        piece_.other_rows.push_back(row);
    }

    const PieceRequest& request_;
    Dictionary& written_;
    ColumnPiece& piece_;
    ShortStyles short_styles_;
};

}  // namespace

void ColumnParser::parse(const Records& records, std::span<const PieceRequest> requests,
                         const MissingMarkers& missing, std::vector<ColumnPiece>& pieces) {
    const auto rows = static_cast<RowId>(records.rows.size());
    std::vector<Dictionary>& written = dictionaries_.local();
    written.resize(requests.size());
    pieces.resize(requests.size());
    std::vector<PieceWriter> writers;
    writers.reserve(requests.size());
    for (std::size_t i = 0; i < requests.size(); ++i)
        writers.emplace_back(requests[i], rows, written[i], pieces[i]);

    // A block's text stays in the nearest cache while each column passes over it.
    const char* const text = records.chunk.bytes.data();
    const std::optional<std::size_t> width = even_width(records.rows);
    DecimalWords scratch;
    for (RowId first = 0; first < rows; first += DecimalWords::size) {
        const RowId end = std::min<RowId>(first + DecimalWords::size, rows);
        for (std::size_t i = 0; i < requests.size(); ++i) {
            const std::uint32_t* const starts = records.fields().starts.data() + requests[i].position;
            width ? writers[i].add(EvenCells{text, starts + records.rows.front().first_field, *width}, first,
                                   end, scratch)
                  : writers[i].add(AnyCells{text, starts, records.rows.data()}, first, end, scratch);
        }
    }
    for (PieceWriter& writer : writers) writer.finish(records, missing);
}

}  // namespace id3
