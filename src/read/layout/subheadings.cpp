#include "read/layout/subheadings.hpp"

#include <algorithm>
#include <array>

#include "read/layout/glance.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

constexpr std::size_t most_subheadings = 4;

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
    const bool is_phrase = cell.ends_with('?') || std::ranges::count(cell, ' ') > 2;
    return (!is_phrase && cell.find_first_of("0123456789") == cell.find_first_not_of("<>=~ ")) ||
           is_infinite(cell) || std::ranges::find(words, case_folded(cell)) != words.end();
}

// As a survey's question is, above its short answers.
bool is_wordy(std::string_view cell, const ColumnGlance& below) {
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
struct Oddities {
    std::set<std::string_view> over_numbers;
    std::size_t odd_ones = 0;
    std::size_t odd_brackets = 0;
    std::size_t wordy_ones = 0;
    bool all_bracketed = true;
    bool all_like_units = true;

    void add(std::string_view cell, const ColumnGlance& below) {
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
    Oddities oddities;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
        const std::string& cell = row.cells[column];
        if (missing.contains(cell) || cell == "-") continue;
        const ColumnGlance below = glance_at(rows_below, column, missing);
        if (below.values.contains(cell) || reads_as_number(cell) || means_not_available(cell))
            return Likeness::data;
        oddities.add(cell, below);
    }
    return oddities.likeness();
}

}  // namespace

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
