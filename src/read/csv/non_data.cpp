#include "read/csv/non_data.hpp"

#include <algorithm>
#include <functional>

#include "read/csv/chunker.hpp"
#include "read/layout/comments.hpp"
#include "read/layout/totals_words.hpp"

namespace id3 {
namespace {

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

// As in files that were joined end to end.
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
    if (!starts_as_comment(line)) return false;
    if (record.width() == layout.width()) {
        return starts_as_prose(line) && has_comma_of_prose(line) &&
               is_all_new(record.values(layout.width()), layout);
    }
    const auto starts_alike = [&](const Preview::Row& row) {
        return row.front().starts_with(line.front()) && !starts_as_prose(row.front());
    };
    return starts_as_prose(line) ||
           (record.width() == 1 && std::ranges::none_of(layout.first_rows, starts_alike));
}

// This can run for every row, so it looks only where labels of totals are likely.
bool may_be_totals(const ScannedRecord& record, const Layout& layout) {
    const std::string_view written = record.cell(0);
    std::string_view first = starts_plainly(written) ? written : bare_cell(written);
    for (std::size_t column = 1; first.empty() && column < record.width(); ++column)
        first = bare_cell(record.cell(column));
    if (may_start_totals(first) && layout.totals.is_label(bare_cell(first))) return true;
    return std::ranges::any_of(layout.totals.label_columns(), [&](std::size_t column) {
        return column < record.width() && layout.totals.is_label(bare_cell(record.cell(column)));
    });
}

RowKind kind_of(const ScannedRecord& record, const Layout& layout) {
    if (!record.is_empty_from(layout.width())) return RowKind::data;
    const std::vector<std::string> values = record.values(UsualRows::most_columns);
    const RowKind kind = layout.totals.kind_of(values);
    const auto label = kind == RowKind::data ? std::nullopt : layout.totals.label_of(values);
    return label && layout.model_knows(*label, values[*label]) ? RowKind::data : kind;
}

// As "Confidential" or "Page,1," is.
bool is_remark(const ScannedRecord& record, const Layout& layout) {
    const std::vector<std::string> values = record.values(layout.width());
    const bool is_sparse = std::ranges::count_if(values, std::not_fn(&std::string::empty)) <
                           std::min<std::ptrdiff_t>(3, std::ssize(layout.header));
    return is_all_new(std::span(values).first(is_sparse ? 1 : values.size()), layout) &&
           !values.front().empty() && kind_of(record, layout) != RowKind::totals;
}

}  // namespace

bool is_blank_or_fence(const ScannedRecord& record) {
    return record.is_empty_from(0) || (record.width() == 1 && bare_cell(record.cell(0)) == "```");
}

bool starts_as_data(std::string_view first_cell, const Layout& layout) {
    const std::string& name = layout.header.front().written;
    return starts_plainly(first_cell) && !starts_as_comment(first_cell) &&
           layout.totals.label_columns().empty() &&
           !(name.starts_with(first_cell.front()) && first_cell.starts_with(name)) &&
           !may_start_totals(first_cell);
}

bool sets_aside(const ScannedRecord& record, bool is_last, const Layout& layout, SetAside& set_aside) {
    const auto count_in = [&](Sightings& kind) {
        kind.add(record.line());
        return true;
    };
    if (!layout.sets_rows_aside) return false;
    if (repeats_header(record, layout)) return count_in(set_aside.repeated_headers);
    // A needless answer does less harm than a lost one, so scoring answers whatever could be a row.
    const bool gets_benefit_of_doubt = layout.is_scored && record.width() == layout.width();
    if (!gets_benefit_of_doubt && is_comment(record, layout)) return count_in(set_aside.comments);
    RowKind kind = is_last || may_be_totals(record, layout) ? kind_of(record, layout) : RowKind::data;
    if (kind == RowKind::totals && gets_benefit_of_doubt &&
        !layout.totals.is_sure(record.values(UsualRows::most_columns), is_last))
        kind = RowKind::suspected_totals;
    if (kind == RowKind::suspected_totals) count_in(set_aside.suspected_totals);
    return kind == RowKind::totals && count_in(set_aside.totals);
}

std::size_t records_above_footer(std::string_view text, const Fields& fields, const Layout& layout,
                                 SetAside& set_aside) {
    std::size_t end = fields.record_count();
    if (layout.has_fixed_layout) return end;
    while (end > 0 && is_blank_or_fence({text.data(), fields, end - 1})) --end;
    if (!layout.sets_rows_aside) return end;

    Sightings remarks;
    bool are_prose = true;
    for (std::size_t index = end; index > 0 && fields.offset(index) + footer_bytes > text.size();) {
        const ScannedRecord record{text.data(), fields, --index};
        const bool is_blank = is_blank_or_fence(record);
        if (!is_blank && is_remark(record, layout)) {
            remarks = {remarks.count + 1, record.line()};
            are_prose = are_prose && is_prose(record.values(layout.width()), layout);
            continue;
        }
        if (is_blank ? are_prose : kind_of(record, layout) == RowKind::totals) {
            set_aside.footer = remarks;
            end = is_blank ? index : index + 1;
        }
        if (!is_blank) break;
    }
    return end;
}

}  // namespace id3
