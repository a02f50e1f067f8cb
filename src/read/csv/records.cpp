#include "read/csv/records.hpp"

#include <algorithm>
#include <functional>

#include "read/formats/complaints.hpp"
#include "read/layout/comments.hpp"
#include "read/layout/totals_words.hpp"
#include "read/scan/cell.hpp"
#include "text/fail.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

// A quick test, which most rows pass by their first cell alone.
bool starts_as_data(std::string_view written, const Layout& layout) {
    const std::string& name = layout.header.front().written;
    return starts_plainly(written) && !starts_as_comment(written) && layout.totals.label_columns().empty() &&
           !(name.starts_with(written.front()) && written.starts_with(name)) && !may_start_totals(written);
}

// No cell is a number, or a value that its column has elsewhere.
bool is_all_new(std::span<const std::string> values, const Layout& layout) {
    for (std::size_t column = 0; column < std::min(values.size(), layout.width()); ++column) {
        const std::string& value = values[column];
        if (value.empty()) continue;
        if (reads_as_number(value) || layout.count_in_first_rows(column, value) > 1 ||
            layout.model_knows(column, value))
            return false;
    }
    return true;
}

// "Source:,census", or a few words with no separator. "New York,," may be a row to score.
bool is_prose(std::span<const std::string> values, const Layout& layout) {
    return values.front().ends_with(':') ||
           (values.size() == 1 && layout.width() > 1 && values.front().find(' ') != std::string::npos);
}

Error ragged_error(const Layout& layout, std::size_t line, std::size_t width) {
    std::string remedy = width > layout.width()
                             ? fmt::format("quote values that hold {}", separator_name(layout.separator))
                             : "fill the row out with empty cells, or delete it";
    if (layout.is_aligned && width < layout.width())
        remedy = "write ? for each missing cell, or delete the row";
    if (layout.trailing_separators && width == layout.width() + 1)
        remedy += ", or, if the last field is a column that starts out empty, name it in a header";
    if (layout.separator == ' ' && !layout.is_aligned)
        remedy += ", or, if the columns are lined up, use --separator spaces";
    if (line <= layout.data_line + 1)
        remedy += ", or set the header's place with --skip or the separator with --separator";
    return data_error("{}:{}: {}, but the {} has {}; {}", layout.file_name, line, count_of(width, "field"),
                      layout.has_header ? "header" : "first row", layout.width(), remedy);
}

}  // namespace

void Records::find_rows(const Layout& layout, Scanner scanner) {
    scan(chunk.text(), layout.separator, fields_, scanner);
    if (layout.has_a_record_a_line) {
        for (std::uint32_t line = 0; Fields::Record & record : fields_.records) record.line = line++;
    }
    rows.clear();
    set_aside = {};
    fault_ = find_fault_in_text();
    const std::size_t end = chunk.is_last && !fault_ ? records_above_footer(layout) : fields_.record_count();
    const std::size_t header_width = layout.width();
    for (std::size_t record = 0; record < end; ++record) {
        const Fields::Record row = fields_.records[record];
        const std::size_t width = fields_.width(record);
        if (fault_ && fields_.records[record + 1].line > fault_->line) return;
        const bool is_last_row = chunk.is_last && record + 1 == end;
        if (width == header_width && !is_last_row && starts_as_data(cell(row, 0), layout)) {
            rows.push_back(row);
        } else if (is_empty_from(record, 0)) {
            // In a file of one column, "" is how a row with no value is written.
            if (width > 1 || cell(row, 0).starts_with('"')) set_aside.bare_separators.add(row.line);
        } else if (layout.sets_rows_aside && sets_aside(record, is_last_row, layout)) {
            continue;
        } else if (width < header_width || (width > header_width && !(layout.trailing_separators &&
                                                                      is_empty_from(record, header_width)))) {
            fault_ = {Fault::Kind::ragged, row.line, width};
            return;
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
    if (!layout.has_header || layout.header_could_be_data || fields_.width(record) < layout.width())
        return false;
    for (std::size_t column = 0; column < layout.width(); ++column) {
        const std::string_view written = cell(fields_.records[record], column);
        const std::string& name = layout.header[column].written;
        const bool plainly_differs = starts_plainly(written) && !name.starts_with(written.front());
        if (plainly_differs || bare_cell(written) != name) return false;
    }
    return is_empty_from(record, layout.width());
}

// A value can start with # too, so a comment must also be unlike the rows: in its width, or else in all its
// cells and by the space after its comma.
bool Records::is_comment(std::size_t record, const Layout& layout) const {
    const std::string_view line = row_text(fields_.records[record], fields_.width(record));
    if (!starts_as_comment(line)) return false;
    if (fields_.width(record) == layout.width()) {
        return starts_as_prose(line) && has_comma_of_prose(line) &&
               is_all_new(values_of(record, layout.width()), layout);
    }
    const auto starts_alike = [&](const Preview::Row& row) {
        return row.front().starts_with(line.front()) && !starts_as_prose(row.front());
    };
    return starts_as_prose(line) ||
           (fields_.width(record) == 1 && std::ranges::none_of(layout.first_rows, starts_alike));
}

// This can run for every row, so it looks only where labels of totals are likely.
bool Records::may_be_totals(std::size_t record, const Layout& layout) const {
    const Fields::Record row = fields_.records[record];
    const std::string_view written = cell(row, 0);
    std::string_view first = starts_plainly(written) ? written : bare_cell(written);
    for (std::size_t column = 1; first.empty() && column < fields_.width(record); ++column)
        first = bare_cell(cell(row, column));
    if (may_start_totals(first) && layout.totals.is_label(bare_cell(first))) return true;
    return std::ranges::any_of(layout.totals.label_columns(), [&](std::size_t column) {
        return column < fields_.width(record) && layout.totals.is_label(bare_cell(cell(row, column)));
    });
}

RowKind Records::kind_of(std::size_t record, const Layout& layout) const {
    if (!is_empty_from(record, layout.width())) return RowKind::data;
    const std::vector<std::string> values = values_of(record, UsualRows::most_columns);
    const RowKind kind = layout.totals.kind_of(values);
    const auto label = kind == RowKind::data ? std::nullopt : layout.totals.label_of(values);
    return label && layout.model_knows(*label, values[*label]) ? RowKind::data : kind;
}

// As "Confidential" or "Page,1," is.
bool Records::is_remark(std::size_t record, const Layout& layout) const {
    const std::vector<std::string> values = values_of(record, layout.width());
    const bool is_sparse = std::ranges::count_if(values, std::not_fn(&std::string::empty)) <
                           std::min<std::ptrdiff_t>(3, std::ssize(layout.header));
    return is_all_new(std::span(values).first(is_sparse ? 1 : values.size()), layout) &&
           !values.front().empty() && kind_of(record, layout) != RowKind::totals;
}

std::vector<std::string> Records::values_of(std::size_t record, std::size_t most) const {
    std::vector<std::string> values;
    for (std::size_t column = 0; column < std::min(fields_.width(record), most); ++column)
        values.push_back(cell_value(cell(fields_.records[record], column)));
    return values;
}

bool Records::sets_aside(std::size_t record, bool is_last_row, const Layout& layout) {
    const auto count_in = [&](Sightings& kind) {
        kind.add(fields_.records[record].line);
        return true;
    };
    if (repeats_header(record, layout)) return count_in(set_aside.repeated_headers);
    if (is_comment(record, layout)) return count_in(set_aside.comments);
    const RowKind kind =
        is_last_row || may_be_totals(record, layout) ? kind_of(record, layout) : RowKind::data;
    if (kind == RowKind::suspected_totals) count_in(set_aside.suspected_totals);
    return kind == RowKind::totals && count_in(set_aside.totals);
}

// The footer is the end of a code fence, blank rows, and any remarks below totals, or prose below a blank
// row. The blank rows need no note, since no answer below them is put out of line with its row.
std::size_t Records::records_above_footer(const Layout& layout) {
    const auto is_blank = [&](std::size_t record) {
        const bool is_fence =
            fields_.width(record) == 1 && bare_cell(cell(fields_.records[record], 0)) == "```";
        return is_fence || is_empty_from(record, 0);
    };
    std::size_t end = fields_.record_count();
    while (end > 0 && is_blank(end - 1)) --end;
    if (!layout.sets_rows_aside) return end;

    Sightings remarks;
    bool are_prose = true;
    for (std::size_t record = end; record > 0 && fields_.offset(record) + footer_bytes > chunk.size;) {
        const bool blank = is_blank(--record);
        if (!blank && is_remark(record, layout)) {
            remarks = {remarks.count + 1, fields_.records[record].line};
            are_prose = are_prose && is_prose(values_of(record, layout.width()), layout);
            continue;
        }
        if (blank ? are_prose : kind_of(record, layout) == RowKind::totals) {
            set_aside.footer = remarks;
            end = blank ? record : record + 1;
        }
        if (!blank) break;
    }
    return end;
}

}  // namespace id3
