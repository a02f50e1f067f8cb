#include "read/csv/records.hpp"

#include <bitset>
#include <functional>

#include "read/csv/header.hpp"
#include "read/csv/totals.hpp"
#include "text/escapes.hpp"
#include "text/message.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {

struct ScannedRecord {
    const char* text;
    const Fields& fields;
    std::size_t index;

    [[nodiscard]] std::size_t width() const { return fields.width(index); }
    [[nodiscard]] std::size_t line() const { return fields.records[index].line; }

    // This and `cell` give the text as written.
    [[nodiscard]] std::string_view whole() const {
        return {text + fields.offset(index), text + fields.offset(index + 1) - 1};
    }
    [[nodiscard]] std::string_view cell(std::size_t column) const {
        return fields.field(text, fields.records[index].start + column);
    }

    [[nodiscard]] bool is_empty_from(std::size_t column) const {
        for (; column < width(); ++column) {
            if (starts_plainly(cell(column)) || !bare_cell(cell(column)).empty()) return false;
        }
        return true;
    }

    [[nodiscard]] std::vector<std::string> values(std::size_t most) const {
        std::vector<std::string> first(std::min(width(), most));
        for (std::size_t column = 0; column < first.size(); ++column)
            first[column] = cell_value(cell(column));
        return first;
    }
};

void NonDataCounts::add(const NonDataCounts& later, std::size_t first_line) {
    for (const auto kind : {&NonDataCounts::bare_separators, &NonDataCounts::repeated_headers,
                            &NonDataCounts::comments, &NonDataCounts::totals, &NonDataCounts::footer})
        (this->*kind).add(later.*kind, first_line);
}

void NonDataCounts::report(const Layout& layout, const Feedback& feedback) const {
    const std::string& file_name = layout.name;
    const std::string_view skipped = layout.is_scored ? "gave no answer to" : "skipped";
    const auto note = [&](const Occurrences& records, std::string_view noun, std::string_view what) {
        if (records.count == 0) return;
        feedback.note(
            Note::Code::rows_skipped, "{}:{}: {} {}{}; with {} {} as data", file_name, records.first_line,
            skipped, records.count == 1 ? fmt::format("a {}", noun) : count_of(records.count, noun), what,
            set_to(option::skip, layout.lines_above), records.count == 1 ? "it counts" : "they count");
    };
    if (repeated_headers.count > 0) {
        feedback.note(Note::Code::rows_skipped, "{}:{}: {} {} of the header", file_name,
                      repeated_headers.first_line, skipped, count_of(repeated_headers.count, "repeat"));
    }
    if (layout.is_scored && bare_separators.count > 0) {
        feedback.note(Note::Code::rows_skipped, "{}:{}: {} {} with no values", file_name,
                      bare_separators.first_line, skipped, count_of(bare_separators.count, "row"));
    }
    note(comments, "comment", "");
    note(totals, "row", " of totals");
    note(footer, "line", " of text below the table");
}

namespace {

// No cell is a number, or a value that its column has elsewhere.
bool is_all_new(std::span<const std::string> values, const Layout& layout) {
    for (std::size_t column = 0; column < std::min(values.size(), layout.width()); ++column) {
        const std::string& value = values[column];
        const auto copies = std::ranges::count(
            layout.first_rows, value, [&](const auto& row) -> const std::string& { return row[column]; });
        if (!value.empty() && (reads_as_number(value) || copies > 1 || layout.model_has_value(column, value)))
            return false;
    }
    return true;
}

// Prose is like "Source:,census", or a few words with no separator. "New York,," may be a row to score.
bool is_prose(std::span<const std::string> values, const Layout& layout) {
    return values.front().ends_with(':') ||
           (values.size() == 1 && layout.width() > 1 && values.front().find(' ') != std::string::npos);
}

// Files that were joined end to end repeat their header.
bool repeats_header(const ScannedRecord& record, const Layout& layout) {
    if (!layout.has_header || layout.header_could_be_data || record.width() < layout.width()) return false;
    for (std::size_t column = 0; column < layout.width(); ++column) {
        const std::string_view written = record.cell(column);
        const std::string& name = layout.header[column].written;
        const bool plainly_differs = starts_plainly(written) && !name.starts_with(written.front());
        if (plainly_differs || bare_cell(written) != name) return false;
    }
    return record.is_empty_from(layout.width());
}

// A value can start with # too, so a comment must also be unlike the rows: in its width, or else in all its
// cells and by the space after its comma.
bool is_comment(const ScannedRecord& record, const Layout& layout) {
    const std::string_view line = record.whole().substr(0, record.whole().find('\r'));
    if (record.width() != layout.width())
        return starts_as_prose(line) || (record.width() == 1 && starts_as_comment(line));
    return starts_as_prose(line) && line.find(std::string{layout.separator, ' '}) != std::string_view::npos &&
           is_all_new(record.values(layout.width()), layout);
}

// This can run for every row, so it looks only where labels of totals are likely.
bool may_be_totals(const ScannedRecord& record, const Layout& layout) {
    const std::string_view written = record.cell(0);
    std::string_view first = starts_plainly(written) ? written : bare_cell(written);
    for (std::size_t column = 1; first.empty() && column < record.width(); ++column)
        first = bare_cell(record.cell(column));
    return may_start_totals(first) || (record.width() > 1 && may_start_totals(record.cell(1))) ||
           std::ranges::any_of(layout.totals.label_columns(), [&](std::size_t column) {
               return column < record.width() &&
                      totals_label_in(bare_cell(record.cell(column))) != TotalsLabel::none;
           });
}

RowKind kind_of(const ScannedRecord& record, const Layout& layout, bool is_last) {
    if (!record.is_empty_from(layout.width())) return RowKind::data;
    const std::vector<std::string> values = record.values(TotalsDetector::most_columns);
    const std::vector<std::string> above =
        ScannedRecord{record.text, record.fields, std::max<std::size_t>(record.index, 1) - 1}.values(
            is_last ? values.size() : 0);
    const RowKind kind =
        layout.totals.kind_of(values, is_last ? std::optional<RowValues>(above) : std::nullopt);
    const auto label = kind == RowKind::data ? std::nullopt : layout.totals.label_of(values);
    return label && layout.model_has_value(*label, values[*label]) ? RowKind::data : kind;
}

// Whether it is a closing remark, such as "Confidential", "Page,1," or "Average,2.5,30".
bool is_remark(const ScannedRecord& record, const Layout& layout) {
    const std::vector<std::string> values = record.values(layout.width());
    const bool is_sparse = std::ranges::count_if(values, std::not_fn(&std::string::empty)) <
                           std::min<std::ptrdiff_t>(3, std::ssize(layout.header));
    const bool is_statistic = totals_label_in(values.front()) == TotalsLabel::ambiguous;
    return is_all_new(std::span(values).first(is_sparse || is_statistic ? 1 : values.size()), layout) &&
           !values.front().empty() && kind_of(record, layout, true) != RowKind::totals;
}

bool is_blank_or_fence(const ScannedRecord& record) {
    return record.is_empty_from(0) || (record.width() == 1 && bare_cell(record.cell(0)) == "```");
}

// A quick test, which most rows pass by their first cell alone. Every row takes it, so its calls are inlined.
[[gnu::flatten]] bool starts_as_data(const ScannedRecord& record, const Layout& layout) {
    const std::string_view first_cell = record.cell(0);
    const std::string& name = layout.header.front().written;
    return starts_plainly(first_cell) && !starts_as_comment(first_cell) &&
           layout.totals.label_columns().empty() &&
           !(name.starts_with(first_cell.front()) && first_cell.starts_with(name)) &&
           !may_start_totals(first_cell) && !(layout.is_grouped && may_start_totals(record.cell(1)));
}

// A blank line is not a record, unlike a row of bare separators or of "".
bool is_blank_line(const ScannedRecord& record) {
    return record.width() == 1 && trimmed(record.cell(0)).empty();
}

bool is_blank_or_title(const ScannedRecord& record) {
    std::size_t column = 0;
    while (column < record.width() && bare_cell(record.cell(column)).empty()) ++column;
    return record.is_empty_from(column + 1);
}

bool is_ragged(const ScannedRecord& record, const Layout& layout) {
    if (record.width() <= layout.width()) return record.width() < layout.width();
    return !layout.trailing_separators || !record.is_empty_from(layout.width());
}

enum class Verdict { keep, no_record, skip, ragged, doubtful };

// Counts a record that is skipped in `non_data`. The file's last gets a closer look.
Verdict verdict_on(const ScannedRecord& record, bool is_last, const Layout& layout, NonDataCounts& non_data) {
    const auto count_in = [&](Occurrences& kind) {
        kind.add(record.line());
        return Verdict::skip;
    };
    // In a CSV file of one column, a blank line is how a row with no value is written.
    if (is_blank_line(record) && (layout.width() > 1 || layout.has_fixed_layout)) return Verdict::no_record;
    if (record.is_empty_from(0)) return Verdict::skip;
    const Verdict as_data = is_ragged(record, layout) ? Verdict::ragged : Verdict::keep;
    if (!layout.skips_non_data) return as_data;
    if (repeats_header(record, layout)) return count_in(non_data.repeated_headers);
    // A needless answer does less harm than a lost one, so scoring answers whatever could be a row.
    const bool could_be_scored = layout.is_scored && record.width() == layout.width();
    if (!could_be_scored && is_comment(record, layout)) return count_in(non_data.comments);
    const RowKind kind =
        is_last || may_be_totals(record, layout) ? kind_of(record, layout, is_last) : RowKind::data;
    if (kind == RowKind::totals) return count_in(non_data.totals);
    return kind == RowKind::doubtful && !layout.is_scored ? Verdict::doubtful : as_data;
}

// For the file's last chunk. The footer is the end of a code fence, blank rows, and any remarks below totals
// or prose below a blank row.
std::size_t records_above_footer(std::string_view text, const Fields& fields, const Layout& layout,
                                 NonDataCounts& non_data) {
    std::size_t end = fields.record_count();
    if (layout.has_fixed_layout) return end;
    while (end > 0 && is_blank_or_fence({text.data(), fields, end - 1})) --end;
    if (!layout.skips_non_data) return end;

    Occurrences remarks;
    bool are_prose = true;
    for (std::size_t index = end; index > 0 && fields.offset(index) + footer_bytes > text.size();) {
        const ScannedRecord record{text.data(), fields, --index};
        const bool is_blank = is_blank_or_fence(record);
        if (!is_blank && is_remark(record, layout)) {
            remarks = {remarks.count + 1, record.line()};
            are_prose = are_prose && is_prose(record.values(layout.width()), layout);
            continue;
        }
        if (is_blank ? are_prose : kind_of(record, layout, true) == RowKind::totals) {
            non_data.footer = remarks;
            end = is_blank ? index : index + 1;
        }
        if (!is_blank) break;
    }
    return end;
}

Error ragged_error(const Layout& layout, std::size_t line, std::size_t width) {
    std::string remedy = width > layout.width()
                             ? fmt::format("quote values that hold {}", separator_name(layout.separator))
                             : "fill the row out with empty cells, or delete it";
    if (layout.is_aligned && width < layout.width())
        remedy = "write ? for each missing cell, or delete the row";
    if (layout.trailing_separators && width == layout.width() + 1)
        remedy += ", or, if the last field is a column that starts out empty, name it in a header";
    Message advice = remedy;
    if (layout.separator == ' ' && !layout.is_aligned)
        advice = message("{}, or, if the columns are lined up, use {}", advice, option::aligned);
    if (layout.is_sheet)
        return data_error(
            "{}:{}: this row has a value to the right of the table; delete it, or give its column a name",
            layout.name, line);
    if (line <= layout.data_line + 1)
        advice = message("{}, or set the header's place with {} or the separator with {}", advice,
                         option::skip, option::separator);
    return data_error("{}:{}: {}, but the {} has {}; {}", layout.name, line, count_of(width, "field"),
                      layout.has_header ? "header" : "first row", layout.width(), advice);
}

Error second_table_error(const Layout& layout, std::size_t line) {
    return data_error(
        "{}:{}: a second table seems to start here; move it to another {}, or, if these are more rows of the "
        "first, add {}",
        layout.name, line, layout.is_sheet ? "sheet" : "file", set_to(option::skip, layout.lines_above));
}

}  // namespace

void CsvBatch::find_rows(Scanner scanner) {
    scan(chunk.text(), layout_.separator, fields_, scanner);
    if (layout_.has_fixed_layout || layout_.is_sheet) {
        for (std::uint32_t line = 0; auto& record : fields_.records) record.line = line++;
    }
    rows.clear();
    unanswered.clear();
    blank_records_.clear();
    non_data = {};
    fault_ = find_fault_in_text();
    const std::size_t end = chunk.is_last && !fault_
                                ? records_above_footer(chunk.text(), fields_, layout_, non_data)
                                : fields_.record_count();
    const std::size_t header_width = layout_.width();
    for (std::size_t index = 0; index < end; ++index) {
        if (fault_ && fields_.records[index + 1].line > fault_->line) return;
        const ScannedRecord record{chunk.bytes.data(), fields_, index};
        const bool is_last = chunk.is_last && index + 1 == end;
        const bool is_plain_row =
            record.width() == header_width && !is_last && starts_as_data(record, layout_);
        const Verdict verdict = is_plain_row ? Verdict::keep : verdict_on(record, is_last, layout_, non_data);
        if (verdict == Verdict::keep) {
            rows.push_back(fields_.records[index]);
        } else if (verdict == Verdict::skip && layout_.is_scored) {
            keep_unanswered(record);
        } else if (verdict >= Verdict::ragged) {
            fault_ = {verdict == Verdict::ragged ? Fault::Kind::ragged : Fault::Kind::doubtful_totals,
                      record.line(), record.width()};
            return;
        } else if (record.is_empty_from(0)) {
            blank_records_.push_back(index);
        }
    }
    if (layout_.is_scored) keep_footer(end);
}

bool CsvBatch::require_one_table(bool starts_in_gap, const MissingMarkers& missing) const {
    if (layout_.first_block.size() < 2) return false;
    ScannedRecord record{chunk.bytes.data(), fields_, 0};
    const std::size_t end = fields_.record_count() - (chunk.is_last && !rows.empty() ? 1 : 0);
    const auto check_below_gap = [&](std::size_t gap) {
        record.index = std::max(record.index, gap);
        while (record.index < end && is_blank_or_title(record)) ++record.index;
        // A summary that is too narrow to have a target does no harm, and has left the rows by now.
        if (record.index == end || !std::ranges::binary_search(rows, record.line(), {}, &SourceRow::line))
            return;
        const std::vector<std::string> values = record.values(layout_.width());
        if (is_all_new(values, layout_) && looks_like_names(values, layout_.first_block, missing))
            throw second_table_error(layout_, first_line + record.line());
    };
    if (starts_in_gap) check_below_gap(0);
    std::ranges::for_each(blank_records_, check_below_gap);
    return record.index == end;
}

void CsvBatch::keep_unanswered(const ScannedRecord& record) {
    if (record.is_empty_from(0)) non_data.bare_separators.add(record.line());
    SourceRow fields = fields_.records[record.index];
    // A comment or a remark may hold any number of separators, and then goes into the first cell whole.
    const bool fits = record.is_empty_from(layout_.width());
    std::size_t cells = fits ? std::min(record.width(), layout_.width()) : 1;
    std::string text = fits ? std::string(row_text(fields, cells))
                            : written_cell(row_text(fields, record.width()), layout_.separator);
    for (; cells < layout_.width(); ++cells) text += layout_.separator + written_cell("", layout_.separator);
    unanswered.push_back({rows.size(), record.line(), std::move(text)});
}

// A remark that is as wide as the header could be a row, and so is answered.
void CsvBatch::keep_footer(std::size_t first) {
    non_data.footer = {};
    for (std::size_t index = first; index < fields_.record_count(); ++index) {
        const ScannedRecord record{chunk.bytes.data(), fields_, index};
        if (is_blank_or_fence(record)) {
            if (record.is_empty_from(0) && !is_blank_line(record)) keep_unanswered(record);
        } else if (is_ragged(record, layout_)) {
            non_data.footer.add(record.line());
            keep_unanswered(record);
        } else {
            rows.push_back(fields_.records[index]);
        }
    }
}

void CsvBatch::stop_at_uncalculated(std::span<const std::size_t> positions) {
    if (chunk.text().find(uncalculated_cell) == std::string_view::npos) return;
    for (std::size_t above = 0; above < rows.size(); ++above) {
        for (const std::size_t position : positions) {
            if (cell(rows[above], position) != uncalculated_cell) continue;
            fault_ = {.kind = Fault::Kind::uncalculated, .line = rows[above].line, .column = position};
            rows.resize(above);
            std::erase_if(unanswered,
                          [&](const UnansweredRecord& record) { return record.rows_above > above; });
            return;
        }
    }
}

void CsvBatch::throw_if_badly_formed() const {
    if (!fault_) return;
    const std::size_t line = first_line + fault_->line;
    switch (fault_->kind) {
        case Fault::Kind::invalid_text: throw invalid_text_error(layout_.name, line, layout_.encoding);
        case Fault::Kind::unclosed_quote: throw unclosed_quote_error(layout_.name, line);
        case Fault::Kind::overlong: throw long_record_error(layout_.name, line);
        case Fault::Kind::ragged: throw ragged_error(layout_, line, fault_->width);
        case Fault::Kind::doubtful_totals:
            throw doubtful_row_error(layout_, line, "the totals of other rows");
        case Fault::Kind::uncalculated:
            throw data_error(
                "{}:{}: in {}, this formula has not been calculated; open the workbook in a spreadsheet, "
                "recalculate it and save it",
                layout_.name, line, in_quotes(layout_.header[fault_->column].name));
    }
}

Occurrences CsvBatch::drop_rows_without(std::size_t position, const MissingMarkers& missing) {
    // By a marker's first byte, the next bytes that it may have. Two tell No from NA.
    std::array<std::bitset<256>, 256> starts{};
    for (const std::string& marker : missing.spellings()) {
        std::bitset<256>& next = starts[static_cast<unsigned char>(marker[0])];
        marker.size() > 1 && is_ascii(marker) ? next.set(static_cast<unsigned char>(marker[1])) : next.set();
    }
    const auto is_plainly_filled = [&](SourceRow row) {
        const std::string_view written = cell(row, position);
        const char next = written.size() > 1 ? written[1] : '\0';
        return starts_plainly(written) &&
               !starts[static_cast<unsigned char>(written[0])][static_cast<unsigned char>(next)];
    };
    Occurrences dropped;
    if (std::ranges::all_of(rows, is_plainly_filled)) return dropped;
    std::erase_if(rows, [&](SourceRow row) {
        if (is_plainly_filled(row) || !missing.contains(value(row, position))) return false;
        dropped.add(row.line);
        return true;
    });
    return dropped;
}

std::string_view CsvBatch::row_text(SourceRow row, std::size_t width) const {
    const std::size_t begin = fields_.starts[row.start];
    std::string_view text = chunk.text().substr(begin, fields_.starts[row.start + width] - begin - 1);
    if (text.ends_with('\r')) text.remove_suffix(1);
    return text;
}

std::optional<CsvBatch::Fault> CsvBatch::find_fault_in_text() const {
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
