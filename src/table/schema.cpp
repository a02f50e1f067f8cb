#include "table/schema.hpp"

#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <limits>
#include <set>

#include "text/date.hpp"
#include "text/message.hpp"

#include "text/unicode.hpp"
#include "text/wide_numbers.hpp"

namespace id3 {

void MissingMarkers::add(std::span<const std::string> spellings) {
    for (const std::string& typed : spellings) {
        const std::string spelling = composed(trimmed(typed));
        if (contains(spelling)) continue;
        spellings_.push_back(spelling);
        if (const auto number = parse_number(spelling)) numbers_.push_back(*number);
    }
}

bool MissingMarkers::contains(std::string_view text) const {
    return std::ranges::find(spellings_, text) != spellings_.end();
}

bool MissingMarkers::contains(double number) const {
    return std::ranges::find(numbers_, number) != numbers_.end();
}

std::vector<double> MissingMarkers::moments() const {
    std::vector<double> found;
    for (const std::string& spelling : spellings_) {
        if (const auto moment = parse_date(spelling).in(std::nullopt)) found.push_back(*moment);
    }
    return found;
}

std::optional<Weighting> weighting_by(const std::optional<std::string>& frequency,
                                      const std::optional<std::string>& weight, WeightingOptions names) {
    if (frequency && weight)
        throw usage_error("give {}, if a row stands for several, or {}, but not both", names.frequency,
                          names.weight);
    if (frequency) return Weighting{Weighting::Kind::frequency, *frequency};
    if (weight) return Weighting{Weighting::Kind::weight, *weight};
    return std::nullopt;
}

std::span<const ColumnInfo> Schema::file_columns() const {
    return {columns.begin(), std::ranges::find_if(columns, &ColumnInfo::is_date_part)};
}

std::vector<std::string> Schema::column_names() const {
    std::vector<std::string> names;
    names.reserve(columns.size());
    for (const ColumnInfo& column : file_columns()) names.push_back(column.name);
    return names;
}

std::vector<double> Schema::missing_numbers(ColumnId column) const {
    std::vector<double> numbers = missing.numbers();
    std::ranges::copy(columns[column].missing_codes, std::back_inserter(numbers));
    return numbers;
}

std::vector<ColumnId> Schema::sources_of(std::span<const ColumnId> used) const {
    std::set<ColumnId> sources;
    for (const ColumnId column : used) sources.insert(source_of(column));
    return {sources.begin(), sources.end()};
}

bool is_named_like_an_answer(std::string_view column) {
    const std::string name = case_folded(column);
    return name == "predicted" || name == "rule" || name == "probability" || name == "points" ||
           name.starts_with("share_") || name.starts_with("id3_");
}

std::vector<std::uint32_t> sort_order(std::span<const std::string> values) {
    // Texts are mostly told apart by their first bytes, which as a number spare the sort a visit to each.
    using Start = UInt128;
    struct Key {
        Start start;
        double size;
        std::uint32_t index;
    };
    std::vector<Key> keys;
    keys.reserve(values.size());
    for (const std::string& value : values) {
        Start start = 0;
        for (std::size_t i = 0; i < sizeof start; ++i)
            start = start << 8 | (i < value.size() ? static_cast<unsigned char>(value[i]) : 0U);
        keys.push_back({start, parse_number(value).value_or(std::numeric_limits<double>::infinity()),
                        static_cast<std::uint32_t>(keys.size())});
    }
    const auto is_before = [&](const Key& a, const Key& b) {
        if (a.size != b.size) return a.size < b.size;
        return a.start != b.start ? a.start < b.start : values[a.index] < values[b.index];
    };
    const auto middle = keys.begin() + std::ssize(keys) / 2;
    tbb::parallel_invoke([&] { std::sort(keys.begin(), middle, is_before); },
                         [&] { std::sort(middle, keys.end(), is_before); });
    std::ranges::inplace_merge(keys, middle, is_before);
    std::vector<std::uint32_t> order(values.size());
    std::ranges::transform(keys, order.begin(), &Key::index);
    return order;
}

}  // namespace id3
