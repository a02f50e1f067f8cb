#include "read/csv/records.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "read/csv/cell.hpp"
#include "read/csv/complaints.hpp"
#include "text/fail.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

bool announces_totals(std::string_view value) {
    static constexpr std::array<std::string_view, 14> words{
        "total",  "totals", "grand total", "sum",  "summe", "gesamt", "totale",
        "totaal", "итого",  "합계",        "총계", "合計",  "合计",   "总计"};
    const std::string word = case_folded(value.substr(0, value.find_first_of(":(")));
    return std::ranges::find(words, trimmed(word)) != words.end();
}

double size_of(std::string_view value) {
    const auto number = parse_amount(value, DecimalMark::point);
    return std::abs(number.value_or(parse_amount(value, DecimalMark::comma).value_or(0)));
}

// The first rows of a short file hold the row in question too, so one match proves nothing.
template <typename Test>
bool is_usual(const Layout& layout, std::size_t column, const Test& test) {
    return std::ranges::count_if(layout.first_rows,
                                 [&](const Preview::Row& row) { return test(row[column]); }) > 1;
}

Error ragged_error(const Layout& layout, std::size_t line, std::size_t width) {
    std::string remedy = width > layout.width()
                             ? fmt::format("quote values that hold {}", separator_name(layout.separator))
                             : "fill the row out with empty cells, or delete it";
    if (layout.trailing_separators && width == layout.width() + 1)
        remedy += ", or, if the last field is a column that starts out empty, name it in a header";
    if (line <= layout.data_line + 1)
        remedy += ", or set the header's place with --skip or the separator with --separator";
    return data_error("{}:{}: {}, but the {} has {}; {}", layout.file_name, line, count_of(width, "field"),
                      layout.has_header ? "header" : "first row", layout.width(), remedy);
}

}  // namespace

void Records::find_rows(const Layout& layout, Scanner scanner) {
    scan(chunk.text(), layout.separator, fields_, scanner);
    rows.clear();
    set_aside = {};
    fault_ = find_fault_in_text();
    const std::size_t end = chunk.is_last && !fault_ ? records_above_footer(layout) : fields_.record_count();
    const std::size_t header_width = layout.width();
    for (std::size_t record = 0; record < end; ++record) {
        const Fields::Record row = fields_.records[record];
        const std::size_t width = fields_.width(record);
        if (fault_ && fields_.records[record + 1].line > fault_->line) return;
        if (is_empty_from(record, 0)) {
            // In a file of one column, "" is how a row with no value is written.
            if (width > 1 || cell(row, 0).starts_with('"')) set_aside.bare_separators.add(row.line);
        } else if (width < header_width || (width > header_width && !(layout.trailing_separators &&
                                                                      is_empty_from(record, header_width)))) {
            fault_ = {Fault::Kind::ragged, row.line, width};
            return;
        } else if (repeats_header(record, layout)) {
            set_aside.repeated_headers.add(row.line);
        } else {
            rows.push_back(row);
        }
    }
}

void Records::throw_if_badly_formed(const Layout& layout, std::size_t first_line) const {
    if (!fault_) return;
    const std::size_t line = first_line + fault_->line;
    switch (fault_->kind) {
        case Fault::Kind::invalid_text: throw invalid_text_error(layout.file_name, line, layout.encoding);
        case Fault::Kind::unclosed_quote: throw unclosed_quote_error(layout.file_name, line);
        case Fault::Kind::overlong: throw long_record_error(layout.file_name, line);
        case Fault::Kind::ragged: throw ragged_error(layout, line, fault_->width);
    }
}

Sightings Records::drop_rows_without(std::size_t target, const MissingMarkers& missing) {
    const bool has_own_markers = missing != MissingMarkers{};
    Sightings dropped;
    std::erase_if(rows, [&](const Fields::Record& row) {
        const std::string_view written = cell(row, target);
        const bool plainly_filled = starts_plainly(written) && written.front() != '?';
        if ((plainly_filled && !has_own_markers) || !missing.contains(cell_value(written))) return false;
        dropped.add(row.line);
        return true;
    });
    return dropped;
}

std::string_view Records::row_text(const Fields::Record& row, std::size_t width) const {
    const std::size_t begin = fields_.starts[row.first_field];
    std::string_view text = chunk.text().substr(begin, fields_.starts[row.first_field + width] - begin - 1);
    if (text.ends_with('\r')) text.remove_suffix(1);
    return text;
}

std::optional<Records::Fault> Records::find_fault_in_text() const {
    const std::string_view text = chunk.text();
    if (chunk.overlong && !fields_.runaway_quote) return Fault{Fault::Kind::overlong, 0};
    if (!fields_.plain_ascii) {
        if (const auto offset =
                find_invalid_text(text.substr(0, fields_.runaway_quote.value_or(text.size())))) {
            return Fault{Fault::Kind::invalid_text, lines_before(text, *offset)};
        }
    }
    if (!fields_.runaway_quote) return std::nullopt;
    return Fault{Fault::Kind::unclosed_quote, lines_before(text, *fields_.runaway_quote)};
}

bool Records::is_empty_from(std::size_t record, std::size_t column) const {
    for (; column < fields_.width(record); ++column) {
        const std::string_view written = cell(fields_.records[record], column);
        if (starts_plainly(written) || !bare_cell(written).empty()) return false;
    }
    return true;
}

// As in files that were joined end to end.
bool Records::repeats_header(std::size_t record, const Layout& layout) const {
    if (!layout.has_header || !layout.sets_rows_aside || layout.header_could_be_data) return false;
    for (std::size_t column = 0; column < layout.width(); ++column) {
        const std::string_view written = cell(fields_.records[record], column);
        const std::string& name = layout.header[column].written;
        const bool plainly_differs = starts_plainly(written) && !name.starts_with(written.front());
        if (plainly_differs || bare_cell(written) != name) return false;
    }
    return true;
}

// "Total" may be an ordinary value, so it must be new to its column, beside a large number or before a gap.
bool Records::is_totals_row(std::size_t record, const Layout& layout) const {
    bool announced = false;
    bool unlike_data = fields_.width(record) < layout.width();
    if (!is_empty_from(record, layout.width())) return false;
    for (std::size_t column = 0; column < std::min(fields_.width(record), layout.width()); ++column) {
        const std::string value = cell_value(cell(fields_.records[record], column));
        const auto is_same = [&](const std::string& other) { return other == value; };
        const auto is_as_large = [&](const std::string& other) { return size_of(other) >= size_of(value); };
        if (value.empty() || value == "-") {
            unlike_data = unlike_data || announced;
        } else if (reads_as_number(value)) {
            unlike_data = unlike_data || !is_usual(layout, column, is_as_large);
        } else if (announced || !announces_totals(value) || is_usual(layout, column, is_same) ||
                   layout.model_knows(column, value)) {
            return false;
        } else {
            announced = true;
        }
    }
    return announced && unlike_data;
}

// The footer is a totals row and the end of a code fence, with any blank rows.
// Those need no note, since no answer below them is put out of line with its row.
std::size_t Records::records_above_footer(const Layout& layout) {
    std::size_t end = fields_.record_count();
    for (; end > 0; --end) {
        const std::size_t record = end - 1;
        const bool is_fence =
            fields_.width(record) == 1 && bare_cell(cell(fields_.records[record], 0)) == "```";
        if (is_fence || is_empty_from(record, 0)) continue;
        if (!layout.sets_rows_aside || set_aside.totals.count > 0 || !is_totals_row(record, layout)) break;
        set_aside.totals.add(fields_.records[record].line);
    }
    return end;
}

}  // namespace id3
