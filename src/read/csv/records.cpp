#include "read/csv/records.hpp"

#include <algorithm>

#include "read/csv/non_data.hpp"
#include "read/formats/complaints.hpp"
#include "read/scan/cell.hpp"
#include "text/csv.hpp"
#include "text/fail.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

// A blank line is no record, unlike a row of bare separators or of "".
bool is_blank_line(const ScannedRecord& record) {
    return record.width() == 1 && trimmed(record.cell(0)).empty();
}

bool is_ragged(const ScannedRecord& record, const Layout& layout) {
    if (record.width() <= layout.width()) return record.width() < layout.width();
    return !layout.trailing_separators || !record.is_empty_from(layout.width());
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
        remedy += fmt::format(", or, if the columns are lined up, use {}", option::aligned);
    if (line <= layout.data_line + 1)
        remedy += fmt::format(", or set the header's place with {} or the separator with {}", option::skip,
                              option::separator);
    return data_error("{}:{}: {}, but the {} has {}; {}", layout.file_name, line, count_of(width, "field"),
                      layout.has_header ? "header" : "first row", layout.width(), remedy);
}

}  // namespace

void Records::find_rows(const Layout& layout, Scanner scanner) {
    scan(chunk.text(), layout.separator, fields_, scanner);
    if (layout.has_fixed_layout) {
        for (std::uint32_t line = 0; auto& record : fields_.records) record.line = line++;
    }
    rows.clear();
    unanswered.clear();
    set_aside = {};
    fault_ = find_fault_in_text();
    const std::size_t end = chunk.is_last && !fault_
                                ? records_above_footer(chunk.text(), fields_, layout, set_aside)
                                : fields_.record_count();
    const std::size_t header_width = layout.width();
    for (std::size_t index = 0; index < end; ++index) {
        if (fault_ && fields_.records[index + 1].line > fault_->line) return;
        const ScannedRecord record{chunk.bytes.data(), fields_, index};
        const bool is_last = chunk.is_last && index + 1 == end;
        const bool is_plain_row =
            record.width() == header_width && !is_last && starts_as_data(record.cell(0), layout);
        if (!is_plain_row) {
            // In a CSV file of one column, a blank line is how a row with no value is written.
            if (is_blank_line(record) && (header_width > 1 || layout.has_fixed_layout)) continue;
            if (record.is_empty_from(0) || sets_aside(record, is_last, layout, set_aside)) {
                if (layout.is_scored) keep_unanswered(record, layout);
                continue;
            }
            if (is_ragged(record, layout)) {
                fault_ = {Fault::Kind::ragged, record.line(), record.width()};
                return;
            }
        }
        rows.push_back(fields_.records[index]);
    }
    if (layout.is_scored) keep_footer(end, layout);
}

void Records::keep_unanswered(const ScannedRecord& record, const Layout& layout) {
    if (record.is_empty_from(0)) set_aside.bare_separators.add(record.line());
    const Fields::Record& fields = fields_.records[record.index];
    // A comment or a remark may hold any number of separators, and then goes into the first cell whole.
    const bool fits = record.is_empty_from(layout.width());
    std::size_t cells = fits ? std::min(record.width(), layout.width()) : 1;
    std::string text = fits ? std::string(row_text(fields, cells))
                            : written_cell(row_text(fields, record.width()), layout.separator);
    for (; cells < layout.width(); ++cells) text += layout.separator + written_cell("", layout.separator);
    unanswered.push_back({rows.size(), record.line(), std::move(text)});
}

// A remark that is as wide as the header could be a row, and so is answered.
void Records::keep_footer(std::size_t first, const Layout& layout) {
    set_aside.footer = {};
    for (std::size_t index = first; index < fields_.record_count(); ++index) {
        const ScannedRecord record{chunk.bytes.data(), fields_, index};
        if (is_blank_or_fence(record)) {
            if (record.is_empty_from(0) && !is_blank_line(record)) keep_unanswered(record, layout);
        } else if (is_ragged(record, layout)) {
            set_aside.footer.add(record.line());
            keep_unanswered(record, layout);
        } else {
            rows.push_back(fields_.records[index]);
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
    const auto is_plainly_filled = [&](const Fields::Record& row) {
        const std::string_view written = cell(row, target);
        return !has_own_markers && starts_plainly(written) && written.front() != '?';
    };
    Sightings dropped;
    if (std::ranges::all_of(rows, is_plainly_filled)) return dropped;
    std::erase_if(rows, [&](const Fields::Record& row) {
        if (is_plainly_filled(row) || !missing.contains(cell_value(cell(row, target)))) return false;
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

}  // namespace id3
