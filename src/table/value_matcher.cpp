#include "table/value_matcher.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "text/unicode.hpp"

namespace id3 {
namespace {

// In a code such as m, or a genotype such as AaBb, the letter case may matter. Beside longer words, no and OK
// are words too.
bool is_short_code(std::string_view folded, bool has_longer_values) {
    constexpr std::array<std::string_view, 6> words{"no", "ok", "ja", "si", "sí", "да"};
    const auto starts_a_letter = [](char byte) { return is_ascii_letter(byte) || (byte & 0xC0) == 0xC0; };
    const auto letters = std::ranges::count_if(folded, starts_a_letter);
    bool is_in_pairs = folded.size() % 2 == 0;
    for (std::size_t i = 0; is_in_pairs && i < folded.size(); i += 2)
        is_in_pairs = folded[i] == folded[i + 1];
    return letters > 0 && (letters <= 2 || is_in_pairs) &&
           !(has_longer_values && std::ranges::count(words, folded) > 0);
}

}  // namespace

Buffer<Code> commonest_spellings(std::span<const std::string> values, std::span<const std::size_t> counts,
                                 const MissingMarkers& missing) {
    const bool has_longer_values = std::ranges::any_of(
        values, [](const std::string& value) { return value.size() > 2 && !is_short_code(value, false); });
    std::vector<std::string> folded(values.size());
    tbb::parallel_for(std::size_t{0}, values.size(), [&](std::size_t code) {
        folded[code] = loosely_folded(values[code]);
        // No folded value has a NUL, so these stay apart.
        if (is_short_code(folded[code], has_longer_values) || missing.contains(values[code]))
            folded[code] = '\0' + values[code];
    });
    Buffer<Code> group_of(folded.size());
    TextIndex(folded.size())
        .find_or_add(std::vector<std::string_view>(folded.begin(), folded.end()), group_of);
    std::vector<Code> best(folded.size(), missing_code);
    for (Code code = 0; code < values.size(); ++code) {
        Code& other = best[group_of[code]];
        if (other == missing_code ||
            std::tie(counts[code], values[other]) > std::tie(counts[other], values[code]))
            other = code;
    }
    for (Code& group : group_of) group = best[group];
    return group_of;
}

std::vector<std::string> look_alikes_among(std::span<const std::string> values) {
    constexpr std::size_t most_values = 1000;
    std::map<std::string, std::vector<std::string>> groups;
    for (const std::string& value : values.first(values.size() > most_values ? 0 : values.size())) {
        const auto number = parse_exact_number(value);
        groups[number ? format_number(*number) : loosely_folded(value)].push_back(value);
    }
    std::vector<std::string> alike;
    for (const auto& [folded, group] : groups) {
        if (group.size() > 1) alike.insert(alike.end(), group.begin(), group.end());
    }
    return alike;
}

bool need_declaring(std::span<const std::string> values, bool are_classes) {
    return !look_alikes_among(values).empty() ||
           (are_classes && std::ranges::any_of(values, means_not_available));
}

ValueMatcher::ValueMatcher(const ColumnInfo& column)
    : by_text_(column.values), is_basic_(column.notation.is_basic) {
    for (Code code = 0; code < column.values.size(); ++code) {
        if (const std::string& value = column.values[code];
            value.ends_with('.') || value.ends_with(".0") || !is_ascii(value)) {
            const auto [place, is_new] = by_folded_text_.emplace(loosely_folded(value), code);
            if (!is_new) place->second.reset();
        }
        if (const auto number = parse_exact_number(column.values[code])) {
            const auto [place, is_new] = by_number_.emplace(*number, code);
            if (!is_new) place->second.reset();
        }
    }
}

std::optional<Code> ValueMatcher::nearly(std::string_view value) const {
    const auto number = parse_exact_number(value);
    const auto found = number ? by_number_.find(*number) : by_number_.end();
    const auto code =
        found != by_number_.end() && found->second ? found->second : by_text_.in_any_case(value);
    if (code || is_basic_) return code;
    const std::string folded = loosely_folded(value);
    const auto alike = by_folded_text_.find(folded);
    return alike != by_folded_text_.end() ? alike->second : by_text_.in_any_case(folded);
}

}  // namespace id3
