#include "read/csv/column_parser.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

#include "read/csv/decimals.hpp"

namespace id3 {
namespace {

// Some rows' cells in one column. Both views copy what the loops need into locals, which the compiler then
// knows that no store can change.
struct AnyCells {
    const char* text;
    const std::uint32_t* starts;
    const SourceRow* rows;

    std::string_view operator[](std::size_t row) const {
        const std::uint32_t* start = starts + rows[row].start;
        return {text + start[0], start[1] - start[0] - 1};
    }
};

// The same for consecutive rows of one width, which nearly all are.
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
std::optional<std::size_t> even_width(std::span<const SourceRow> rows) {
    if (rows.size() < 2) return std::nullopt;
    const std::uint32_t width = rows[1].start - rows[0].start;
    std::uint32_t differences = 0;
    for (std::size_t row = 1; row < rows.size(); ++row)
        differences |= (rows[row].start - rows[row - 1].start) ^ width;
    return differences == 0 ? std::optional(width) : std::nullopt;
}

std::optional<double> parse_longer_number(std::string_view written, DecimalMark mark) {
    return parse_exact_number(bare_cell(written), mark);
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
class ColumnWriter {
public:
    ColumnWriter(const DecodeRequest& request, std::size_t rows, Dictionary& written, BatchColumn& column)
        : request_(request), written_(written), column_(column) {
        const bool is_text = request.read_as == ReadAs::text;
        written.clear();
        column.keys.resize(is_text ? rows : 0);
        column.numbers.resize(is_text ? 0 : rows);
        column.other_rows.clear();
        column.styles = {};
        column.written = {};
    }

    template <typename Cells>
    void add(Cells cells, RowId first, RowId end, DecimalWords& scratch) {
        if (request_.read_as == ReadAs::text)
            return written_.intern_all(cells, first, std::span(column_.keys).first(end));
        request_.with_styles ? add_with_styles(cells, first, end) : add_numbers(cells, first, end, scratch);
    }

    void finish(const Fields& fields, std::span<const SourceRow> rows, const MissingMarkers& missing) {
        for (const double marker : missing.numbers())
            std::ranges::replace(column_.numbers, marker, missing_number);
        if (request_.with_styles) short_styles_.add_to(column_.styles);
        const std::span<const Dictionary::Entry> entries = written_.entries();
        const std::vector<std::uint32_t> cells = written_.count(column_.keys);
        column_.dictionary.resize(entries.size());
        column_.rewritten.clear();
        for (std::size_t i = 0; i < entries.size(); ++i) {
            const auto& [text, first_row] = entries[i];
            const bool is_plain = fields.plain_ascii && starts_plainly(text) && text.back() > ' ';
            column_.dictionary[i] = {is_plain ? text : column_.rewritten.emplace_front(cell_value(text)),
                                     {cells[i], rows[first_row].line}};
            if (is_plain) continue;
            record_padding(text, column_.written);
            if (request_.read_as == ReadAs::text)
                record_variant(text, column_.dictionary[i].value, column_.written);
        }
    }

private:
    template <typename Cells>
    void add_numbers(Cells cells, RowId first, RowId end, DecimalWords& words) {
        for (std::size_t row = first; row < end; ++row) words.put(row - first, cells[row]);
        double* const numbers = column_.numbers.data();
        if (parse_with_vectors(words, static_cast<char>(request_.mark), {numbers + first, numbers + end}))
            return;
        for (RowId row = first; row < end; ++row) {
            if (std::isnan(numbers[row])) add_other(cells[row], row);
        }
    }

    template <typename Cells>
    void add_with_styles(Cells cells, RowId first, RowId end) {
        double* const numbers = column_.numbers.data();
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
        column_.numbers[row] = number.value_or(missing_number);
        if (number && request_.with_styles) column_.styles.add(cell, request_.mark);
        if (number && !(is_digit(cell.front()) && is_digit(cell.back())))
            record_padding(cell, column_.written);
        if (number) return;
        column_.keys.push_back(written_.intern(cell, row));
        column_.other_rows.push_back(row);
    }

    const DecodeRequest& request_;
    Dictionary& written_;
    BatchColumn& column_;
    ShortStyles short_styles_;
};

}  // namespace

// The table keeps its size, since the next chunk is likely to need as much.
void Dictionary::clear() {
    entries_.clear();
    slots_.resize(std::size_t{1} << (64 - shift_));
    for (const std::uint32_t slot : taken_) slots_[slot] = {};
    taken_.clear();
}

std::vector<std::uint32_t> Dictionary::count(std::span<const std::uint32_t> indexes) const {
    // Cells take turns among several counters, so that a run of one value is not one chain of dependent adds.
    constexpr std::size_t turns = 4;
    std::vector<std::array<std::uint32_t, turns>> parts(entries_.size());
    for (; indexes.size() >= turns; indexes = indexes.subspan(turns)) {
        std::array<std::uint32_t, turns> some{};
        std::ranges::copy(indexes.first<turns>(), some.begin());
        for (std::size_t turn = 0; turn < turns; ++turn) ++parts[some[turn]][turn];
    }
    for (const std::uint32_t index : indexes) ++parts[index].front();
    std::vector<std::uint32_t> counts(parts.size());
    std::ranges::transform(parts, counts.begin(),
                           [](const auto& own) { return std::reduce(own.begin(), own.end()); });
    return counts;
}

std::uint32_t Dictionary::intern(std::string_view text, std::uint32_t row) {
    // No short text has a tail after an empty head.
    const bool is_short = text.size() <= sizeof(Key);
    const Key key = is_short ? short_key(text) : Key{0, std::hash<std::string_view>{}(text) | 1};
    std::size_t place = hash_of(key) >> shift_;
    for (; !slots_[place].is_vacant(); place = next_slot(place)) {
        const Slot& slot = slots_[place];
        if (slot.key == key && (is_short || entries_[slot.index].text == text)) return slot.index;
    }

    const auto index = static_cast<std::uint32_t>(entries_.size());
    entries_.push_back({text, row});
    slots_[place] = {key, index};
    taken_.push_back(static_cast<std::uint32_t>(place));
    // A collision costs a mispredicted branch on every later cell, so a small table grows to be rid of one.
    const bool has_collided = place != hash_of(key) >> shift_;
    const std::size_t sparseness = has_collided && entries_.size() <= 32 ? 128 : 4;
    if (entries_.size() * sparseness > slots_.size()) grow();
    return index;
}

void Dictionary::grow() {
    --shift_;
    const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
    for (std::uint32_t& taken : taken_) {
        std::size_t place = hash_of(old[taken].key) >> shift_;
        while (!slots_[place].is_vacant()) place = next_slot(place);
        slots_[place] = old[std::exchange(taken, static_cast<std::uint32_t>(place))];
    }
}

void ColumnParser::parse(const char* text, const Fields& fields, std::span<const SourceRow> rows,
                         std::span<const DecodeRequest> requests, const MissingMarkers& missing,
                         std::vector<BatchColumn>& columns) {
    const auto count = static_cast<RowId>(rows.size());
    std::vector<Dictionary>& written = dictionaries_.local();
    written.resize(std::max(written.size(), requests.size()));
    columns.resize(requests.size());
    std::vector<ColumnWriter> writers;
    writers.reserve(requests.size());
    for (std::size_t i = 0; i < requests.size(); ++i)
        writers.emplace_back(requests[i], count, written[i], columns[i]);

    // A block's text stays in the nearest cache while each column passes over it.
    const std::optional<std::size_t> width = even_width(rows);
    DecimalWords scratch;
    for (RowId first = 0; first < count; first += DecimalWords::size) {
        const RowId end = std::min<RowId>(first + DecimalWords::size, count);
        for (std::size_t i = 0; i < requests.size(); ++i) {
            const std::uint32_t* const starts = fields.starts.data() + requests[i].position;
            width ? writers[i].add(EvenCells{text, starts + rows.front().start, *width}, first, end, scratch)
                  : writers[i].add(AnyCells{text, starts, rows.data()}, first, end, scratch);
        }
    }
    for (ColumnWriter& writer : writers) writer.finish(fields, rows, missing);
}

}  // namespace id3
