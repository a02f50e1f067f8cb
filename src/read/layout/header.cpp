#include "read/layout/header.hpp"

#include <algorithm>
#include <iterator>

#include "read/layout/glance.hpp"
#include "table/extent.hpp"
#include "text/date.hpp"

namespace id3 {
namespace {

// Further down, a blank line above an odd row is likelier an accident than the start of the table.
constexpr std::size_t top_records = 20;

// pandas names the columns of a bare array 0, 1, 2…
bool counts_from_zero(const std::vector<std::string>& cells) {
    const std::size_t first = cells.front().empty() ? 1 : 0;
    for (std::size_t i = first; i < cells.size(); ++i) {
        if (cells[i] != std::to_string(i - first))
            return i >= first + 2 && i + 1 == cells.size() && !reads_as_number(cells[i]);
    }
    return cells.size() > first + 1;
}

// More than not looking like data: no cell could be a value of its column, and some cell plainly is none.
bool starts_with_names(SampleRecords records) {
    const std::vector<std::string>& first = records.front().cells;
    bool stands_out = false;
    for (std::size_t column = 0; column < first.size(); ++column) {
        if (first[column].empty()) continue;
        const ColumnGlance below = glance_at(records.subspan(1), column);
        if (below.values.contains(first[column]) || reads_as_number(first[column])) return false;
        stands_out = stands_out || below.all_numbers() || below.repeats_a_lot();
    }
    return stands_out;
}

// Details such as "Date,2024" are as wide as a two-column table, but a blank line and names follow them.
std::size_t count_pairs_above_names(SampleRecords records) {
    for (std::size_t i = 1; i + 2 < records.size() && records[i - 1].filled() <= 2; ++i) {
        const bool starts_block = records[i].follows_blank_line && !records[i + 1].follows_blank_line;
        if (starts_block && records[i].filled() == 2 && records[i].cells != records.front().cells &&
            starts_with_names(records.subspan(i)))
            return i;
    }
    return 0;
}

}  // namespace

bool is_sparse(const SampleRecord& record, std::size_t width) {
    const std::size_t filled = record.filled();
    const bool starts_filled = !record.cells.front().empty();
    return (filled == 1 && (starts_filled || width > 2)) ||
           (filled == 2 && width > 2 && record.cells.size() != width) ||
           (2 * filled <= width && starts_filled);
}

bool numbers_are_names(SampleRecords records) {
    std::vector<double> numbers;
    for (std::size_t column = 0; column < records.front().cells.size(); ++column) {
        const auto number = parse_number(records.front().cells[column]);
        if (!number) continue;
        Extent below;
        for (const SampleRecord& row : records.subspan(1)) {
            const std::string_view cell = column < row.cells.size() ? row.cells[column] : std::string_view();
            below.include(parse_amount(cell, DecimalMark::point).value_or(NAN));
        }
        const double width = below.most - below.least;
        if (!(width > 0) || (*number >= below.least - 2 * width && *number <= below.most + 2 * width))
            return false;
        numbers.push_back(*number);
        const double step = numbers.size() == 1 ? 1 : *number - numbers[numbers.size() - 2];
        if (step <= 0 || (numbers.size() > 2 && step != numbers[1] - numbers[0])) return false;
    }
    return records.size() > 3 &&
           (numbers.size() > 2 || (numbers.size() == 2 && numbers[1] == numbers[0] + 1));
}

bool could_follow_comments(SampleRecords records, bool those_read_as_text) {
    if (records.size() < 2) return false;
    if (numbers_are_names(records)) return true;
    bool has_number = false;
    bool has_word_over_numbers = false;
    for (std::size_t column = 0; column < records.front().cells.size(); ++column) {
        const std::string& cell = records.front().cells[column];
        const ColumnGlance below = glance_at(records.subspan(1), column);
        if (below.values.contains(cell)) return false;
        has_number = has_number || reads_as_number(cell);
        has_word_over_numbers |= below.all_numbers() && !cell.empty() && !reads_as_number(cell) &&
                                 !means_not_available(cell) && cell != "?";
    }
    return those_read_as_text ? has_word_over_numbers || !has_number : has_word_over_numbers && !has_number;
}

std::size_t count_preamble(const Sample& sample, bool has_header) {
    const SampleRecords records = sample.records;
    const std::size_t width = sample.usual_width;
    if (width < 2) return 0;
    const auto is_aside = [&](const SampleRecord& record) {
        if (record.cells.size() != width && record.cells.front().starts_with('#')) return true;
        if (has_header) return is_sparse(record, width);
        return record.cells.size() == 1 && !reads_as_number(record.cells.front());
    };
    auto count = static_cast<std::size_t>(std::ranges::find_if_not(records, is_aside) - records.begin());
    if (!has_header) return count < records.size() ? count : 0;

    if (width == 2)
        count += count_pairs_above_names(
            records.subspan(count).first(std::min(records.size() - count, top_records)));

    // A title may hold separators of its own. Then only a blank line below it tells it from a header.
    for (std::size_t i = count; i + 1 < records.size(); ++i) {
        if (records[i].cells.size() == width && !is_aside(records[i])) break;
        if (records[i + 1].follows_blank_line) count = i + 1;
    }
    if (count == 0 || count + 1 >= records.size()) return 0;
    const SampleRecords table = records.subspan(count);
    // Several cells right above the table may be its header, with a name too few.
    const SampleRecord& above = records[count - 1];
    const bool could_be_header =
        above.filled() > 1 && !above.cells.front().starts_with('#') && !table.front().follows_blank_line;
    return (could_be_header ? starts_with_names(table) : !starts_with_data(table)) ? count : 0;
}

bool starts_with_data(SampleRecords records) {
    const std::vector<std::string>& first = records.front().cells;
    if (records.size() < 2 || counts_from_zero(first) || numbers_are_names(records)) return false;
    // A copy of the record proves nothing, since files that were joined end to end repeat their header.
    std::vector<SampleRecord> others;
    std::ranges::copy_if(records, std::back_inserter(others),
                         [&](const auto& row) { return row.cells != first; });
    std::size_t like_data = 0;
    for (std::size_t column = 0; column < first.size(); ++column) {
        const ColumnGlance below = glance_at(others, column);
        const bool is_number = reads_as_number(first[column]);
        // A word over a column of numbers is a name.
        if (!is_number && below.all_numbers() && !first[column].empty() && first[column] != "?" &&
            !means_not_available(first[column])) {
            return false;
        }
        const bool is_dated = parse_date(first[column]).is_date() &&
                              std::ranges::any_of(below.values, [](std::string_view value) {
                                  return parse_date(value).is_date();
                              });
        if (below.values.contains(first[column]) || (is_number && below.numbers > 0) || is_dated) ++like_data;
    }
    return 2 * like_data > first.size();
}

bool lacks_row_name_column(const SampleRecord& header, SampleRecords rows, bool is_aligned) {
    const auto has_row_name = [&](const SampleRecord& row) {
        const bool is_row_name = (row.starts_with_quote && header.starts_with_quote) ||
                                 (is_aligned && parse_number(row.cells.front()));
        return is_row_name && row.cells.size() == header.cells.size() + 1 && !row.cells.back().empty();
    };
    return rows.size() >= 2 && std::ranges::all_of(rows, has_row_name) &&
           glance_at(rows, 0).values.size() == rows.size();
}

}  // namespace id3
