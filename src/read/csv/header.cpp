#include "read/csv/header.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <vector>

#include "read/csv/scanner.hpp"
#include "table/dataset.hpp"
#include "text/date.hpp"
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

// Stricter than !starts_with_data: no cell could be a value of its column, and one clearly is not.
bool starts_with_names(SampleRecords records) {
    const std::vector<std::string>& first = records.front().cells;
    bool stands_out = false;
    for (std::size_t column = 0; column < first.size(); ++column) {
        if (first[column].empty()) continue;
        const ColumnSummary below = summarize(records.subspan(1), column);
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

bool fits_table(std::string_view line, const Sample& table) {
    const Sample own = take_sample(line, table.separator);
    return own.records.size() == 1 && own.records.front().cells.size() == table.usual_width;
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
        const ColumnSummary below = summarize(records.subspan(1), column);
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
        const ColumnSummary below = summarize(others, column);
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
           summarize(rows, 0).values.size() == rows.size();
}

std::size_t opening_comment_bytes(std::string_view text, std::optional<char> separator, bool has_header) {
    std::vector<std::string_view> lines;
    std::string_view rest = text;
    while (!rest.empty()) {
        const std::string_view line = rest.substr(0, first_line_end(rest));
        if (!starts_as_comment(trimmed(line)) && !trimmed(line).empty()) break;
        if (!trimmed(line).empty()) lines.push_back(line);
        rest.remove_prefix(line.size());
    }
    if (lines.empty()) return 0;
    const Sample table = take_sample(rest, separator);
    if (table.records.empty()) return 0;

    const bool reads_as_text = lines.size() > 1 || has_comma_of_prose(lines.back());
    if (has_header &&
        (count_preamble(table, true) > 0 || could_follow_comments(table.records, reads_as_text)))
        return text.size() - rest.size();

    // The last lines belong to the table if they are shaped like it. Of prose, only a header can.
    const char* start = rest.data();
    for (auto line = lines.rbegin(); line != lines.rend() && fits_table(*line, table); ++line) {
        if (!starts_as_prose(trimmed(*line)) || (has_header && line == lines.rbegin())) start = line->data();
        if (starts_as_prose(trimmed(*line))) break;
    }
    return static_cast<std::size_t>(start - text.data());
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

namespace {

constexpr std::size_t most_subheadings = 4;

bool is_bracketed(std::string_view cell) {
    return (cell.starts_with('(') && cell.ends_with(')')) || (cell.starts_with('[') && cell.ends_with(']')) ||
           (cell.starts_with('{') && cell.ends_with('}'));
}

// Whether it is like the line under the header of a Markdown table.
bool is_underline(std::string_view cell) {
    return cell.empty() || (cell.size() >= 3 && cell.find_first_not_of("-:=") == std::string_view::npos);
}

// Whether a word among numbers is more likely to be a value of a real row than a unit.
bool stands_for_a_number(std::string_view cell) {
    static constexpr std::array<std::string_view, 4> words{"unknown", "none", "missing", "."};
    const bool is_phrase = cell.ends_with('?') || std::ranges::count(cell, ' ') > 2;
    return (!is_phrase && cell.find_first_of("0123456789") == cell.find_first_not_of("<>=~ ")) ||
           is_infinite(cell) || std::ranges::find(words, case_folded(cell)) != words.end();
}

// Whether it is like a survey's question above its short answers.
bool is_wordy(std::string_view cell, const ColumnSummary& below) {
    return below.values.size() < below.filled &&
           std::ranges::all_of(below.values, [&](std::string_view value) {
               return cell.size() > 2 * value.size() + 8 || (cell.ends_with('?') && !value.ends_with('?'));
           });
}

// How much a row is like a subheading.
enum class Likeness {
    data,  // it has a number, or a value that its column has again
    unclear,
    suspected,
    certain,  // words over columns of numbers, or cells in brackets
};

// What sets a row's cells apart from those below them.
struct HeadingEvidence {
    std::set<std::string_view> over_numbers;
    std::size_t odd_ones = 0;
    std::size_t odd_brackets = 0;
    std::size_t wordy_ones = 0;
    bool all_bracketed = true;
    bool all_like_units = true;

    void add(std::string_view cell, const ColumnSummary& below) {
        const bool is_over_numbers = below.all_numbers() && !stands_for_a_number(cell);
        if (is_over_numbers) over_numbers.insert(cell);
        if (below.repeats_a_lot()) ++odd_ones;
        if (is_wordy(cell, below)) ++wordy_ones;
        if (is_bracketed(cell) && std::ranges::none_of(below.values, is_bracketed)) ++odd_brackets;
        all_bracketed = all_bracketed && is_bracketed(cell);
        all_like_units = all_like_units && (is_over_numbers || is_bracketed(cell));
    }

    [[nodiscard]] Likeness likeness() const {
        // One word among numbers, beside a rare category, may as well be a real row.
        if (over_numbers.size() >= (all_like_units ? 1U : 2U)) return Likeness::certain;
        if (all_bracketed && (odd_ones > 0 || odd_brackets > 1)) return Likeness::certain;
        const bool is_odd = odd_ones >= 3 || wordy_ones >= (odd_ones == 2 ? 1U : 2U);
        return is_odd || !over_numbers.empty() ? Likeness::suspected : Likeness::unclear;
    }
};

Likeness likeness_to_heading(const SampleRecord& row, SampleRecords rows_below,
                             const MissingMarkers& missing) {
    if (std::ranges::all_of(row.cells, is_underline) && row.filled() > 1) return Likeness::certain;
    HeadingEvidence evidence;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
        const std::string& cell = row.cells[column];
        if (missing.contains(cell) || cell == "-") continue;
        const ColumnSummary below = summarize(rows_below, column, missing);
        if (below.values.contains(cell) || reads_as_number(cell) || means_not_available(cell))
            return Likeness::data;
        evidence.add(cell, below);
    }
    return evidence.likeness();
}

}  // namespace

Subheadings find_subheadings(SampleRecords rows, const MissingMarkers& missing,
                             const std::function<bool(const SampleRecord&)>& has_model_value) {
    Subheadings found;
    // Each count is tried, since one such row can hide how regular the cells below another are.
    for (std::size_t count = 1; count <= most_subheadings && count + 2 <= rows.size(); ++count) {
        std::vector<Likeness> verdicts;
        for (const SampleRecord& row : rows.first(count))
            verdicts.push_back(likeness_to_heading(row, rows.subspan(count), missing));
        if (verdicts.back() == Likeness::data) break;
        if (verdicts.back() < Likeness::suspected || std::ranges::count(verdicts, Likeness::data) > 0)
            continue;
        if (std::ranges::any_of(rows.first(count), has_model_value)) break;
        const bool is_certain = verdicts.back() == Likeness::certain;
        if (is_certain || found.rows == 0) found = {count, is_certain};
    }
    return found;
}

}  // namespace id3
