#include "read/csv/header.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <set>

#include "table/extent.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

// Further down, a blank line above an odd row is likelier an accident than the start of the table.
constexpr std::size_t top_records = 20;
constexpr std::size_t most_subheadings = 4;

// What the filled cells of one column look like.
struct ColumnGlance {
    std::size_t filled = 0;
    std::size_t numbers = 0;
    std::set<std::string_view> values;

    [[nodiscard]] bool all_numbers() const { return numbers >= 2 && numbers == filled; }
    [[nodiscard]] bool repeats_a_lot() const { return filled >= 8 && 3 * values.size() <= filled; }
};

ColumnGlance glance_at(SampleRecords rows, std::size_t column, const MissingMarkers& missing = {}) {
    ColumnGlance glance;
    for (const SampleRecord& row : rows) {
        if (column >= row.cells.size()) continue;
        const std::string& cell = row.cells[column];
        if (missing.contains(cell)) continue;
        glance.values.insert(cell);
        if (means_not_available(cell)) continue;
        ++glance.filled;
        if (reads_as_number(cell)) ++glance.numbers;
    }
    return glance;
}

bool is_bracketed(std::string_view cell) {
    return (cell.starts_with('(') && cell.ends_with(')')) || (cell.starts_with('[') && cell.ends_with(']')) ||
           (cell.starts_with('{') && cell.ends_with('}'));
}

// As under the header of a Markdown table.
bool is_underline(std::string_view cell) {
    return cell.empty() || (cell.size() >= 3 && cell.find_first_not_of("-:=") == std::string_view::npos);
}

// Among numbers, a word that is likelier a value of a real row than a unit.
bool stands_for_a_number(std::string_view cell) {
    static constexpr std::array<std::string_view, 4> words{"unknown", "none", "missing", "."};
    return cell.find_first_of("0123456789") == cell.find_first_not_of("<>=~ ") || is_infinite(cell) ||
           std::ranges::find(words, case_folded(cell)) != words.end();
}

// pandas names the columns of a bare array 0, 1, 2…
bool counts_from_zero(const std::vector<std::string>& cells) {
    const std::size_t first = cells.front().empty() ? 1 : 0;
    for (std::size_t i = first; i < cells.size(); ++i) {
        if (cells[i] != std::to_string(i - first))
            return i >= first + 2 && i + 1 == cells.size() && !reads_as_number(cells[i]);
    }
    return cells.size() > first + 1;
}

// As 2021, 2022, 2023 do: they rise in equal steps, and each lies far from the numbers below it.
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

// How much a row is like a subheading.
enum class Likeness {
    data,  // it has a number, or a value that its column has again
    unclear,
    suspected,
    certain,  // words over columns of numbers, or cells in brackets
};

Likeness likeness_to_heading(const SampleRecord& row, SampleRecords rows_below,
                             const MissingMarkers& missing) {
    if (std::ranges::all_of(row.cells, is_underline) && row.filled() > 1) return Likeness::certain;
    std::set<std::string_view> over_numbers;
    std::size_t odd_ones = 0;
    std::size_t odd_brackets = 0;
    bool all_bracketed = true;
    bool all_like_units = true;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
        const std::string& cell = row.cells[column];
        if (missing.contains(cell) || cell == "-") continue;
        const ColumnGlance below = glance_at(rows_below, column, missing);
        if (below.values.contains(cell) || reads_as_number(cell) || means_not_available(cell))
            return Likeness::data;
        const bool is_over_numbers = below.all_numbers() && !stands_for_a_number(cell);
        if (is_over_numbers) over_numbers.insert(cell);
        if (below.repeats_a_lot()) ++odd_ones;
        if (is_bracketed(cell) && std::ranges::none_of(below.values, is_bracketed)) ++odd_brackets;
        all_bracketed = all_bracketed && is_bracketed(cell);
        all_like_units = all_like_units && (is_over_numbers || is_bracketed(cell));
    }
    // One word among numbers, beside a rare category, may as well be a real row.
    if (over_numbers.size() >= (all_like_units ? 1U : 2U) ||
        (all_bracketed && (odd_ones > 0 || odd_brackets > 1)))
        return Likeness::certain;
    const bool all_odd = odd_ones >= std::clamp<std::size_t>(row.cells.size(), 2, 3);
    return !over_numbers.empty() || all_odd ? Likeness::suspected : Likeness::unclear;
}

}  // namespace

bool is_sparse(const SampleRecord& record, std::size_t width) {
    const std::size_t filled = record.filled();
    const bool starts_filled = !record.cells.front().empty();
    return (filled == 1 && (starts_filled || width > 2)) ||
           (filled == 2 && width > 2 && record.cells.size() != width) ||
           (2 * filled <= width && starts_filled);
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
    return has_word_over_numbers || (those_read_as_text && !has_number);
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
        if (below.values.contains(first[column]) || (is_number && below.numbers > 0)) ++like_data;
    }
    return 2 * like_data > first.size();
}

bool lacks_row_name_column(const SampleRecord& header, SampleRecords rows) {
    const auto has_row_name = [&](const SampleRecord& row) {
        return row.starts_with_quote && row.cells.size() == header.cells.size() + 1 &&
               !row.cells.back().empty();
    };
    return rows.size() >= 2 && header.starts_with_quote && std::ranges::all_of(rows, has_row_name) &&
           glance_at(rows, 0).values.size() == rows.size();
}

Subheadings find_subheadings(SampleRecords rows, const MissingMarkers& missing,
                             const std::function<bool(const SampleRecord&)>& is_known_data) {
    Subheadings found;
    // Each count is tried, since one such row can hide how regular the cells below another are.
    for (std::size_t count = 1; count <= most_subheadings && count + 2 <= rows.size(); ++count) {
        std::vector<Likeness> verdicts;
        for (const SampleRecord& row : rows.first(count))
            verdicts.push_back(likeness_to_heading(row, rows.subspan(count), missing));
        if (verdicts.back() == Likeness::data) break;
        if (verdicts.back() < Likeness::suspected || std::ranges::count(verdicts, Likeness::data) > 0)
            continue;
        if (std::ranges::any_of(rows.first(count), is_known_data)) break;
        const bool is_certain = verdicts.back() == Likeness::certain;
        if (is_certain || found.rows == 0) found = {count, is_certain};
    }
    return found;
}

}  // namespace id3
