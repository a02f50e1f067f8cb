#include "read/infer/column_types.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "table/column_names.hpp"
#include "table/number_patterns.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

Numbers kind_of(std::set<double> numbers, const MissingMarkers& missing) {
    for (const double marker : missing.numbers()) numbers.erase(marker);
    if (numbers == std::set{0.0, 1.0}) return Numbers::zero_and_one;
    return std::ranges::all_of(numbers, is_whole) ? Numbers::whole : Numbers::any;
}

// The unit of a column such as 39.3 mm, 40 mm. Empty if some number has another, or none.
std::string shared_measure(const RawColumn& column, DecimalMark mark, const MissingMarkers& missing) {
    std::string_view shared;
    std::size_t words = 0;
    for (const auto& [value, cells] : column.dictionary) {
        if (missing.contains(value)) continue;
        const auto quantity = parse_with_either_mark(value, mark);
        if (!quantity && ++words > few_values && shared.empty()) break;
        if (!quantity) continue;
        if (shared.empty()) shared = quantity->unit;
        if (quantity->form != Quantity::Form::suffixed ||
            usual_name_of(shared) != usual_name_of(quantity->unit))
            return "";
    }
    return column.read_as() == ReadAs::text && shared != "th" ? std::string(shared) : "";
}

// The first value that is the same number as an earlier one, and yet another code: 117 after 0117, or among
// few numbers 3.1 after 3.10 or 20 after 2E1. Other zeros, as in 07 and 2.50, are only ways to write a
// number.
const DistinctValue* second_spelling_of_a_code(const RawColumn& column, DecimalMark mark,
                                               bool has_few_numbers) {
    const auto is_padded = [](std::string_view value) {
        return value.size() > 2 && value.front() == '0' && std::ranges::all_of(value, is_digit);
    };
    const auto is_code = [&](std::string_view value) {
        const bool is_version = value.ends_with(".10") || value.ends_with(".20");
        const bool has_a_letter = std::ranges::count_if(value, is_digit) + 1 == std::ssize(value) &&
                                  value.find('E') != std::string_view::npos;
        return is_padded(value) || (has_few_numbers && (is_version || has_a_letter));
    };
    if (std::ranges::none_of(column.dictionary, is_code, &DistinctValue::value)) return nullptr;
    std::unordered_map<double, std::string_view> first_spellings;
    const DistinctValue* found = nullptr;
    for (const DistinctValue& entry : column.dictionary) {
        const auto number = parse_exact_number(entry.value, mark);
        if (!number) continue;
        const auto [first, is_new] = first_spellings.try_emplace(*number, entry.value);
        const bool is_such = *number != 0 && (is_code(entry.value) || is_code(first->second));
        if (!is_new && !is_such && entry.value.find('.') != std::string::npos) return nullptr;
        if (!is_new && is_such && found == nullptr) found = &entry;
    }
    return found;
}

// The forms of a column's numbers, by distinct value.
struct NumberForms {
    std::size_t plain = 0;
    std::size_t qualified = 0;  // such as <5, (5) and 5 p
    std::size_t bounds = 0;
    bool repeats_qualified = false;
    bool has_minus_behind = false;
    std::vector<double> huge{};

    void add(const DistinctValue& entry, const Quantity& quantity, bool has_measure) {
        using enum Quantity::Form;
        const bool is_qualified = quantity.form == bound ||
                                  (quantity.form == accounting && quantity.unit.empty()) ||
                                  (quantity.form == suffixed && !has_measure);
        ++(is_qualified ? qualified : plain);
        bounds += quantity.form == bound ? 1 : 0;
        has_minus_behind |= is_qualified && entry.value.ends_with('-');
        repeats_qualified |= is_qualified && entry.cells.count > 1;
        if (is_huge_integer(entry.value)) huge.push_back(quantity.value);
    }

    // Long codes; bands such as <=50 and >50, or 18- and 65+; a short scale such as 0, 1, 2, 3+; or 4G and
    // 5G.
    [[nodiscard]] bool are_labels(const ColumnProfile& profile) const {
        if (!huge.empty() &&
            (2 * huge.size() >= plain + qualified || distinct_integers_in(huge) < huge.size()))
            return true;
        if (plain < bounds || (has_minus_behind && bounds > 0)) return true;
        const bool is_short_scale = repeats_qualified && profile.extent.most - profile.extent.least <= 10;
        return !profile.has_fraction && ((plain == 0 && qualified > 0) || is_short_scale ||
                                         (!profile.measure.empty() && profile.distinct_numbers < 5));
    }
};

void add_word(const DistinctValue& entry, ColumnProfile& profile) {
    const auto is_small = [](char letter) { return letter >= 'a' && letter <= 'z'; };
    profile.words += entry.cells.count;
    if (std::ranges::any_of(entry.value, is_digit) && std::ranges::none_of(entry.value, is_small))
        profile.codes += entry.cells.count;
    profile.has_repeated_word |= entry.cells.count > 1;
    if (profile.distinct_words++ == 0) profile.first_word = &entry;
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
        include_all(column.numbers, extent);
        cells.numbers.resize(cells.numbers.size() + column.numbers.size());
        std::ranges::copy(column.numbers, cells.numbers.end() - std::ssize(column.numbers));
    }
}

void RawColumn::finish() {
    for (std::size_t code = 0; code < counts_.size(); ++code) dictionary[code].cells.count = counts_[code];
    index_ = {};
}

bool ColumnProfile::is_numeric() const {
    constexpr std::size_t few_words = 5;
    if (numbers == 0 || holds_labels) return false;
    if (10 * numbers >= 9 * (numbers + words)) return distinct_numbers > few_values || !has_repeated_word;
    const bool has_many = distinct_numbers > few_values;
    // Remarks such as "See DN-12" stand beside amounts, and codes beside other codes.
    const bool has_remarks = 2 * codes <= words || (has_fraction && is_identifier());
    if (has_many && (distinct_words == 1 || (has_remarks && distinct_words <= few_words))) return true;
    return has_remarks && numbers >= words && (has_many || is_identifier());
}

bool ColumnProfile::is_identifier() const {
    return (filled >= 5 && values == filled) || (values > few_values && 2 * values > filled);
}

bool ColumnProfile::is_continuous(std::string_view name) const {
    constexpr std::size_t most_numbered_classes = 100;
    const bool numbers_classes = extent.least >= 0 && extent.least <= 1 && values <= most_numbered_classes &&
                                 extent.most < 1.5 * static_cast<double>(values);
    return is_numeric() && values > few_values &&
           (has_fraction || is_identifier() || !(numbers_classes || is_named_like_a_label(name)));
}

ColumnProfile profile_column(const RawColumn& column, std::size_t rows, DecimalMark mark,
                             const MissingMarkers& missing) {
    ColumnProfile profile{.extent = column.extent, .measure = shared_measure(column, mark, missing)};
    std::set<double> distinct;
    const auto count_distinct = [&](double number) {
        if (distinct.size() <= few_values) distinct.insert(number);
    };
    std::size_t text_cells = 0;
    NumberForms forms;
    for (const DistinctValue& entry : column.dictionary) {
        text_cells += entry.cells.count;
        if (missing.contains(entry.value)) continue;
        profile.filled += entry.cells.count;
        ++profile.values;
        const std::optional<Quantity> quantity = parse_with_either_mark(entry.value, mark);
        if (quantity && (quantity->form != Quantity::Form::suffixed || !profile.measure.empty() ||
                         is_flag(quantity->unit))) {
            forms.add(entry, *quantity, !profile.measure.empty());
            profile.numbers += entry.cells.count;
            profile.extent.include(quantity->value);
            profile.has_fraction |= !is_whole(quantity->value);
            profile.has_text_number = true;
            count_distinct(quantity->value);
        } else if (!means_not_available(entry.value) && !is_infinite(entry.value)) {
            add_word(entry, profile);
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
    const bool has_few = distinct.size() <= few_values;
    profile.second_spelling = second_spelling_of_a_code(column, mark, has_few);
    profile.holds_labels = forms.are_labels(profile) || profile.second_spelling != nullptr;
    if (has_few) profile.few_numbers = kind_of(std::move(distinct), missing);
    return profile;
}

void count_distinct_values(const RawColumn& column, ColumnProfile& profile) {
    std::unordered_set<double> distinct;
    for (const double number : column.cells.numbers) {
        if (!std::isnan(number) && distinct.insert(number).second) profile.has_fraction |= !is_whole(number);
    }
    profile.values += distinct.size();
}

}  // namespace id3
