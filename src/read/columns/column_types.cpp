#include "read/columns/column_types.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

bool is_whole(double number) {
    return std::floor(number) == number;
}

Numbers kind_of(std::set<double> numbers, const MissingMarkers& missing) {
    for (const double marker : missing.numbers()) numbers.erase(marker);
    if (numbers == std::set{0.0, 1.0}) return Numbers::zero_and_one;
    return std::ranges::all_of(numbers, is_whole) ? Numbers::whole : Numbers::any;
}

}  // namespace

bool Census::is_numeric() const {
    if (numbers == 0 || has_long_codes) return false;
    if (distinct_numbers <= few_values && has_repeated_word) return false;
    return 10 * numbers >= 9 * (numbers + words) || (distinct_numbers > few_values && distinct_words == 1);
}

bool Census::is_identifier() const {
    return (filled >= 5 && values == filled) || (values > few_values && 2 * values > filled);
}

bool Census::is_continuous() const {
    return is_numeric() && values > few_values && (has_fraction || is_identifier());
}

Census take_census(const RawColumn& column, std::size_t rows, DecimalMark mark,
                   const MissingMarkers& missing) {
    Census census;
    std::set<double> distinct;
    const auto count_distinct = [&](double number) {
        if (distinct.size() <= few_values) distinct.insert(number);
    };
    std::size_t spelt_cells = 0;
    std::size_t spelt_numbers = 0;
    std::vector<double> huge;
    for (const Spelling& spelling : column.spellings) {
        const std::string& value = spelling.value;
        const std::size_t cells = spelling.cells.count;
        spelt_cells += cells;
        if (missing.contains(value)) continue;
        census.filled += cells;
        ++census.values;
        auto number = parse_amount(value, mark);
        if (!number) number = parse_amount(value, other_mark(mark));
        if (number) {
            ++spelt_numbers;
            if (is_huge_integer(value)) huge.push_back(*number);
            census.numbers += cells;
            census.has_fraction |= !is_whole(*number);
            census.has_spelt_number = true;
            count_distinct(*number);
        } else if (!means_not_available(value) && !is_infinite(value)) {
            census.words += cells;
            census.has_repeated_word |= cells > 1;
            if (census.distinct_words++ == 0) census.first_word = &spelling;
        }
    }
    if (column.read_as() == ReadAs::numbers) {
        census.filled += rows - spelt_cells;
        census.numbers += rows - spelt_cells;
        for (const double number : column.cells.numbers) {
            if (distinct.size() > few_values) break;
            if (!std::isnan(number)) count_distinct(number);
        }
    }
    census.distinct_numbers = distinct.size();
    if (distinct.size() <= few_values) census.few_numbers = kind_of(std::move(distinct), missing);
    census.has_long_codes =
        !huge.empty() && (2 * huge.size() >= spelt_numbers || !holds_distinct_integers(huge));
    return census;
}

bool counts_rows(std::span<const double> numbers) {
    const auto rows = static_cast<double>(numbers.size());
    const auto is_in_range = [&](double number) { return number >= 0 && number <= rows && is_whole(number); };
    std::vector<bool> seen(numbers.size() + 1);
    for (const double number : numbers) {
        if (!is_in_range(number) || seen[static_cast<std::size_t>(number)]) return false;
        seen[static_cast<std::size_t>(number)] = true;
    }
    return !seen.front() || !seen.back();
}

bool holds_distinct_integers(std::span<const double> numbers) {
    if (!std::ranges::all_of(numbers, is_whole)) return false;
    std::vector<double> sorted(numbers.begin(), numbers.end());
    std::ranges::sort(sorted);
    return std::ranges::adjacent_find(sorted) == sorted.end();
}

bool shares_a_unit(const RawColumn& column, const MissingMarkers& missing) {
    std::string_view shared;
    for (const Spelling& spelling : column.spellings) {
        const std::string_view value = spelling.value;
        if (missing.contains(value) || means_not_available(value)) continue;
        const std::size_t start = value.find_first_not_of("0123456789+-.,");
        if (start == std::string_view::npos || !reads_as_number(value.substr(0, start))) return false;
        if (shared.empty()) shared = value.substr(start);
        if (shared != value.substr(start)) return false;
    }
    return !shared.empty();
}

bool is_named_like_a_count(std::string_view name) {
    constexpr std::array<std::string_view, 9> names{"n",   "freq",     "frequency", "count",    "counts",
                                                    "cnt", "count(*)", "n_rows",    "row_count"};
    const std::string folded = case_folded(name);
    return std::ranges::find(names, folded) != names.end() || folded.starts_with("count of ");
}

void suggest_frequency(std::string_view name, const Feedback& feedback) {
    feedback.note("if {} says how many rows each row stands for, name it in {}", in_quotes(name),
                  option::frequency);
}

}  // namespace id3
