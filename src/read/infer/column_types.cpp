#include "read/infer/column_types.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "table/limits.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

constexpr std::size_t most_codes_with_decimals = 2'000;

// The text, if it could be a code. 12.0, +12, .5 and 1.2e1 are only ways to write a number.
std::optional<std::string_view> as_code(std::string_view value, DecimalMark mark) {
    const std::size_t inner = value.find_first_not_of("0123456789");
    if (inner == std::string_view::npos) return value;
    const bool has_one_inner = inner > 0 && inner + 1 < value.size() &&
                               value.find_first_not_of("0123456789", inner + 1) == std::string_view::npos;
    if (!has_one_inner) return std::nullopt;
    return value[inner] == static_cast<char>(mark) && value.substr(inner + 1) == "0" ? value.substr(0, inner)
                                                                                     : value;
}

bool is_whole(double number) {
    return std::floor(number) == number;
}

Numbers kind_of(std::set<double> numbers, const MissingMarkers& missing) {
    for (const double marker : missing.numbers()) numbers.erase(marker);
    if (numbers == std::set{0.0, 1.0}) return Numbers::zero_and_one;
    return std::ranges::all_of(numbers, is_whole) ? Numbers::whole : Numbers::any;
}

}  // namespace

void RawColumn::reserve(std::size_t rows) {
    read_as_ == ReadAs::text ? cells.codes.reserve(rows) : cells.numbers.reserve(rows);
}

void RawColumn::append(const BatchColumn& column, std::size_t first_line) {
    written.add_written(column.written);
    batch_values_.resize(column.dictionary.size());
    std::ranges::transform(column.dictionary, batch_values_.begin(), &DictionaryEntry::value);
    batch_codes_.resize(batch_values_.size());
    index_.find_or_add(batch_values_, batch_codes_);
    for (std::size_t i = 0; i < batch_codes_.size(); ++i) {
        if (batch_codes_[i] < counts_.size()) continue;
        dictionary.push_back(
            {std::string(batch_values_[i]), {0, first_line + column.dictionary[i].cells.first_line}});
        counts_.push_back(0);
    }
    // This is a separate loop so that its cache misses overlap.
    for (std::size_t i = 0; i < batch_codes_.size(); ++i)
        counts_[batch_codes_[i]] += static_cast<RowCount>(column.dictionary[i].cells.count);

    if (read_as_ == ReadAs::text) {
        cells.codes.append(column.keys, batch_codes_);
    } else {
        styles.add(column.styles);
        cells.numbers.resize(cells.numbers.size() + column.numbers.size());
        std::ranges::copy(column.numbers, cells.numbers.end() - std::ssize(column.numbers));
    }
}

void RawColumn::finish() {
    for (std::size_t code = 0; code < counts_.size(); ++code) dictionary[code].cells.count = counts_[code];
    index_ = {};
}

bool ColumnProfile::is_numeric() const {
    if (numbers == 0 || has_long_codes) return false;
    if (distinct_numbers <= few_values && has_repeated_word) return false;
    return 10 * numbers >= 9 * (numbers + words) || (distinct_numbers > few_values && distinct_words == 1);
}

bool ColumnProfile::is_identifier() const {
    return (filled >= 5 && values == filled) || (values > few_values && 2 * values > filled);
}

bool ColumnProfile::is_continuous() const {
    return is_numeric() && values > few_values && (has_fraction || is_identifier());
}

bool ColumnProfile::is_measurement() const {
    return is_continuous() || (is_numeric() && values > limits::classes);
}

ColumnProfile profile_column(const RawColumn& column, std::size_t rows, DecimalMark mark,
                             const MissingMarkers& missing) {
    ColumnProfile profile;
    std::set<double> distinct;
    const auto count_distinct = [&](double number) {
        if (distinct.size() <= few_values) distinct.insert(number);
    };
    std::size_t text_cells = 0;
    std::size_t text_numbers = 0;
    std::vector<double> huge;
    for (const DistinctValue& entry : column.dictionary) {
        const std::string& value = entry.value;
        const std::size_t cells = entry.cells.count;
        text_cells += cells;
        if (missing.contains(value)) continue;
        profile.filled += cells;
        ++profile.values;
        auto number = parse_amount(value, mark);
        if (!number) number = parse_amount(value, other_mark(mark));
        if (number) {
            ++text_numbers;
            if (is_huge_integer(value)) huge.push_back(*number);
            profile.numbers += cells;
            profile.has_fraction |= !is_whole(*number);
            profile.has_text_number = true;
            count_distinct(*number);
        } else if (!means_not_available(value) && !is_infinite(value)) {
            profile.words += cells;
            profile.has_repeated_word |= cells > 1;
            if (profile.distinct_words++ == 0) profile.first_word = &entry;
        }
    }
    if (column.read_as() != ReadAs::text) {
        profile.filled += rows - text_cells;
        profile.numbers += rows - text_cells;
        for (const double number : column.cells.numbers) {
            if (distinct.size() > few_values) break;
            if (!std::isnan(number)) count_distinct(number);
        }
    }
    profile.distinct_numbers = distinct.size();
    if (distinct.size() <= few_values) profile.few_numbers = kind_of(std::move(distinct), missing);
    profile.has_long_codes =
        !huge.empty() && (2 * huge.size() >= text_numbers || !holds_distinct_integers(huge));
    return profile;
}

void count_distinct_values(const RawColumn& column, ColumnProfile& profile) {
    std::unordered_set<double> distinct;
    for (const double number : column.cells.numbers) {
        if (!std::isnan(number) && distinct.insert(number).second) profile.has_fraction |= !is_whole(number);
    }
    profile.values += distinct.size();
}

bool could_hold_codes(const RawColumn& column) {
    if (column.styles.has_leading_zero_variants()) return true;
    if (!column.styles.has_trailing_zero_variants()) return false;
    // Prices are often typed both as 2.5 and 2.50, and reading a million of them as text is slow.
    std::unordered_set<double> distinct;
    for (const double number : column.cells.numbers) {
        if (!std::isnan(number)) distinct.insert(number);
        if (distinct.size() > most_codes_with_decimals) return false;
    }
    return true;
}

void warn_if_codes_merge(const RawColumn& column, DecimalMark mark, const SourceSchema& source,
                         std::size_t position, const Feedback& feedback) {
    std::unordered_map<double, const DistinctValue*> first_entries;
    std::vector<std::string> pairs;
    std::size_t first_line = 0;
    for (const DistinctValue& entry : column.dictionary) {
        const auto code = as_code(entry.value, mark);
        const auto number = code ? parse_exact_number(*code, mark) : std::nullopt;
        if (!number) continue;
        const DistinctValue& first = *first_entries.try_emplace(*number, &entry).first->second;
        if (as_code(first.value, mark) == code) continue;
        if (pairs.empty()) first_line = entry.cells.first_line;
        pairs.push_back(fmt::format("{} = {}", in_quotes(first.value), in_quotes(entry.value)));
    }
    if (pairs.empty()) return;
    feedback.warn(
        {Note::Code::column_type, source.header[position].name},
        "{}:{}: in {}, different spellings became the same number ({}); if they are codes, add {}, and if "
        "not, {}",
        source.name, first_line, in_quotes(source.header[position].name), list_of(pairs, 3),
        option::categorical, option::numeric);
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
    for (const DistinctValue& entry : column.dictionary) {
        const std::string_view value = entry.value;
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
    feedback.note({Note::Code::weighting, std::string(name)},
                  "if {} says how many rows each row stands for, name it in {}", in_quotes(name),
                  option::frequency);
}

std::optional<Examples> DateColumn::ambiguity() const {
    if (order) return std::nullopt;
    const auto& [day_first, month_first, ambiguous] = evidence;
    if (day_first.cells.count > 0) {
        return Examples{
            day_first.cells,
            fmt::format("{} has the day first, and {} on line {} the month", in_quotes(day_first.first_value),
                        in_quotes(month_first.first_value), month_first.cells.first_line)};
    }
    if (ambiguous.cells.count == 0) return std::nullopt;
    return Examples{ambiguous.cells, fmt::format("no cell shows whether {} has the day or the month first",
                                                 in_quotes(ambiguous.first_value))};
}

// It tolerates the same share of invalid cells as a numeric column does.
std::optional<DateColumn> infer_dates(const RawColumn& raw, std::size_t filled, const MissingMarkers& missing,
                                      std::optional<DateOrder> stated, IfFewDates if_few) {
    const bool may_give_up = if_few == IfFewDates::give_up;
    DateColumn column;
    std::size_t invalid = 0;
    std::size_t distinct_invalid = 0;
    std::size_t distinct_dates = 0;
    for (const auto& [value, cells] : raw.dictionary) {
        const DateReadings& readings = column.by_value.emplace_back(parse_date(value));
        if (missing.contains(value)) continue;
        if (readings.is_date()) {
            column.evidence.add(value, readings, cells);
            column.dates += cells.count;
            ++distinct_dates;
        } else if (!means_not_available(value)) {
            invalid += cells.count;
            if (++distinct_invalid > 1 && 10 * invalid > filled && may_give_up) return std::nullopt;
        }
    }
    const bool has_few_invalid =
        column.dates >= 9 * invalid || (distinct_dates > few_values && distinct_invalid == 1);
    if (may_give_up && (column.dates == 0 || !has_few_invalid)) return std::nullopt;
    column.order = stated ? stated : column.evidence.likeliest();
    return column;
}

}  // namespace id3
