#include "read/csv/header.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <vector>

#include "read/csv/scanner.hpp"
#include "table/dataset.hpp"
#include "text/unicode.hpp"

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

bool is_bracketed(std::string_view cell) {
    return cell.size() > 1 &&
           (std::string_view("()[]{}").find(std::string{cell.front(), cell.back()}) % 2 == 0);
}

// A word above numbers or dates, text in brackets, a question, an underline, or a survey's "Response".
bool is_heading(std::string_view cell, const ColumnSummary& below) {
    static constexpr std::array<std::string_view, 3> placeholders{"unknown", "none", "missing"};
    if (below.all_numbers()) {
        const bool is_phrase = cell.ends_with('?') || std::ranges::count(cell, ' ') > 2;
        return (is_phrase || !is_digit(cell.front())) && !is_infinite(cell) &&
               std::ranges::count(placeholders, case_folded(cell)) == 0;
    }
    const auto is_much_shorter = [&](std::string_view value) { return cell.size() > 2 * value.size() + 8; };
    const auto is_question = [](std::string_view text) { return text.ends_with('?'); };
    return (is_bracketed(cell) && std::ranges::none_of(below.values, is_bracketed)) ||
           (is_question(cell) && std::ranges::none_of(below.values, is_question)) ||
           (below.repeats_a_lot() && std::ranges::all_of(below.values, is_much_shorter)) ||
           cell == "Response" || cell == "Open-Ended Response";
}

// What a record's filled cells are, beside the rows below it.
struct Likeness {
    std::size_t filled = 0;
    std::size_t like_data = 0;  // a number or a date, or a value that its column has again
    std::size_t headings = 0;
    std::size_t new_values = 0;  // other cells, in a column that has few values
    std::size_t surprises = 0;   // the same, if there are rows enough for that to tell
    std::size_t gaps_over_numbers = 0;

    [[nodiscard]] bool is_like_names() const { return like_data == 0 && (headings > 0 || surprises > 1); }
};

Likeness likeness_of(const SampleRecord& record, SampleRecords rows, const MissingMarkers& missing = {}) {
    // A copy of the record proves nothing, since files that were joined end to end repeat their header.
    std::vector<SampleRecord> others;
    std::ranges::copy_if(rows, std::back_inserter(others),
                         [&](const auto& row) { return row.cells != record.cells; });
    Likeness found;
    for (std::size_t column = 0; column < record.cells.size(); ++column) {
        const std::string& cell = record.cells[column];
        const ColumnSummary below = summarize(others, column, missing);
        if (missing.contains(cell) || cell == "-") {
            found.gaps_over_numbers += below.all_numbers() && below.filled == others.size() ? 1 : 0;
            continue;
        }
        ++found.filled;
        const bool is_underline = cell.size() >= 3 && cell.find_first_not_of("-:=") == std::string::npos;
        if (below.values.contains(cell) || is_number_or_date(cell) ||
            (means_not_available(cell) && !is_underline)) {
            ++found.like_data;
        } else if (is_underline || is_heading(cell, below)) {
            ++found.headings;
        } else if (below.repeats_a_lot()) {
            ++found.new_values;
        }
    }
    found.surprises = others.size() >= 6 ? found.new_values : 0;
    return found;
}

Likeness likeness_of_first(SampleRecords records) {
    return likeness_of(records.front(), records.subspan(1));
}

// Details such as "Date,2024" are as wide as a two-column table, but a blank line and names follow them.
std::size_t count_pairs_above_names(SampleRecords records) {
    for (std::size_t i = 1; i + 2 < records.size() && records[i - 1].filled() <= 2; ++i) {
        const bool starts_block = records[i].follows_blank_line && !records[i + 1].follows_blank_line;
        if (starts_block && records[i].filled() == 2 && records[i].cells != records.front().cells &&
            likeness_of_first(records.subspan(i)).is_like_names())
            return i;
    }
    return 0;
}

// Whether it is as empty as a title, in a table of that width.
bool is_sparse(const SampleRecord& record, std::size_t width) {
    const std::size_t filled = record.filled();
    const bool starts_filled = !record.cells.front().empty();
    return (filled == 1 && (starts_filled || width > 2)) ||
           (filled == 2 && width > 2 && record.cells.size() != width) ||
           (2 * filled <= width && starts_filled);
}

bool fits_table(std::string_view line, const Sample& table) {
    const Sample own = take_sample(line, table.separator);
    return own.records.size() == 1 && own.records.front().cells.size() == table.usual_width;
}

}  // namespace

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

std::size_t count_preamble(const Sample& sample, bool has_header) {
    const SampleRecords records = sample.records;
    const std::size_t width = sample.usual_width;
    if (width < 2) return 0;
    const auto is_excluded = [&](const SampleRecord& record) {
        if (record.cells.size() != width && record.cells.front().starts_with('#')) return true;
        if (has_header) return is_sparse(record, width);
        return record.cells.size() == 1 && !reads_as_number(record.cells.front());
    };
    auto count = static_cast<std::size_t>(std::ranges::find_if_not(records, is_excluded) - records.begin());
    if (!has_header) return count < records.size() ? count : 0;

    if (width == 2)
        count += count_pairs_above_names(
            records.subspan(count).first(std::min(records.size() - count, top_records)));

    // A title may hold separators of its own. Then only a blank line below it tells it from a header.
    for (std::size_t i = count; i + 1 < records.size(); ++i) {
        if (records[i].cells.size() == width && !is_excluded(records[i])) break;
        if (records[i + 1].follows_blank_line) count = i + 1;
    }
    if (count == 0 || count + 1 >= records.size()) return 0;
    const SampleRecords table = records.subspan(count);
    // Several cells right above the table may be its header, with a name too few.
    const SampleRecord& above = records[count - 1];
    const bool could_be_header =
        above.filled() > 1 && !above.cells.front().starts_with('#') && !table.front().follows_blank_line;
    return (could_be_header ? likeness_of_first(table).is_like_names() : !starts_with_data(table)) ? count
                                                                                                   : 0;
}

bool starts_with_data(SampleRecords records) {
    const std::vector<std::string>& first = records.front().cells;
    if (records.size() < 2 || counts_from_zero(first) || numbers_are_names(records)) return false;
    const Likeness found = likeness_of_first(records);
    return found.headings == 0 && 2 * found.like_data > first.size();
}

bool looks_like_names(std::vector<std::string> cells, SampleRecords rows, const MissingMarkers& missing) {
    return likeness_of({std::move(cells)}, rows, missing).is_like_names();
}

bool lacks_row_name_column(const SampleRecord& header, SampleRecords rows, bool is_aligned) {
    const auto has_row_name = [&](const SampleRecord& row) {
        const bool is_row_name = (row.starts_with_quote && header.starts_with_quote) ||
                                 (is_aligned && parse_number(row.cells.front()));
        return is_row_name && row.cells.size() == header.cells.size() + 1 && !row.cells.back().empty();
    };
    return rows.size() >= 2 && std::ranges::all_of(rows, has_row_name) &&
           summarize(rows, 0).values.size() == rows.size();
}

Skipped opening_comments(std::string_view text, std::optional<char> separator, bool has_header) {
    std::vector<std::string_view> lines;
    std::string_view rest = text;
    while (!rest.empty()) {
        const std::string_view line = rest.substr(0, first_line_end(rest));
        if (!starts_as_comment(trimmed(line)) && !trimmed(line).empty()) break;
        if (!trimmed(line).empty()) lines.push_back(line);
        rest.remove_prefix(line.size());
    }
    if (lines.empty()) return {};
    const Sample table = take_sample(rest, separator);
    if (table.records.empty()) return {};

    const std::size_t all = text.size() - rest.size();
    const std::string_view last = trimmed(lines.back());
    if (!fits_table(lines.back(), table) || (!has_header && starts_as_prose(last))) return {all};
    if (has_header && last.substr(1, 4) != " of ") {
        const Likeness below = likeness_of_first(table.records);
        const bool is_all_new = below.like_data == 0 && below.new_values == below.filled;
        if (count_preamble(table, true) > 0 || below.headings > below.like_data ||
            numbers_are_names(table.records))
            return {all};
        if (is_all_new || (below.like_data == 0 && starts_as_prose(last)))
            return {all, !is_all_new || !starts_as_prose(last)};
    }
    // The last line belongs to the table, and so do those above it that are shaped like rows.
    auto first = lines.rbegin();
    while (!starts_as_prose(trimmed(*first)) && first + 1 != lines.rend() &&
           !starts_as_prose(trimmed(first[1])) && fits_table(first[1], table))
        ++first;
    return {static_cast<std::size_t>(first->data() - text.data())};
}

std::size_t opening_prose_lines(std::string_view text) {
    std::size_t lines = 0;
    for (; starts_as_prose(text); ++lines) text.remove_prefix(first_line_end(text));
    return lines;
}

bool starts_as_prose(std::string_view line) {
    if (!starts_as_comment(line)) return false;
    const std::size_t marks = std::min(line.find_first_not_of("#%/*-"), line.size());
    return (line.starts_with("##") || marks == line.size() || line[marks] == ' ');
}

Skipped further_headers(const SampleRecord& header, SampleRecords rows, const MissingMarkers& missing) {
    constexpr std::size_t most_rows = 4;
    Skipped found;
    // Each count is tried, since one such row can hide how regular the cells below another are.
    for (std::size_t count = 1; count <= most_rows && count + 2 <= rows.size(); ++count) {
        const SampleRecord& row = rows[count - 1];
        // A survey names its choices below the gaps in its header, and a row that ticks one repeats the name.
        bool fills_the_gaps =
            header.filled() + 1 < header.cells.size() + (header.cells.front().empty() ? 0 : 1);
        for (std::size_t column = 1; column < std::min(header.cells.size(), row.cells.size()); ++column)
            fills_the_gaps &= !(header.cells[column].empty() && row.cells[column].empty());
        if (std::ranges::any_of(row.cells, is_number_or_date)) break;
        const Likeness likeness = likeness_of(row, rows.subspan(count), missing);
        if (count == 1 && fills_the_gaps && likeness.gaps_over_numbers > 0 && row.cells.front().empty())
            return {1};
        if (likeness.like_data > 0) break;
        const std::size_t signs = likeness.headings + likeness.gaps_over_numbers;
        if (likeness.headings > 0 && (signs > 1 || likeness.filled == 1)) {
            found = {count};
        } else if (likeness.headings > 0 && likeness.surprises > 0 && found.count == 0) {
            found = {count, true};
        }
    }
    return found;
}

}  // namespace id3
