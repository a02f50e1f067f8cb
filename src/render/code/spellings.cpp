#include "render/code/spellings.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "render/code/source_code.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

// Unicode folds the Turkish İ to an i and a dot, and some SQL engines to a plain i.
std::string letters_of(const std::string& text) {
    constexpr std::string_view dot_above = "\u0307";
    std::string letters = case_folded(text);
    for (std::size_t dot = 0; (dot = letters.find(dot_above, dot)) != std::string::npos;)
        letters.erase(dot, dot_above.size());
    return letters;
}

struct BooleanWords {
    std::string_view yes;
    std::string_view no;
    int telling;  // how many of the two make a column boolean, whatever else it holds
};

constexpr int never_telling = 3;

// What databases and CSV readers take for booleans, the plainest first.
constexpr std::array<BooleanWords, 7> boolean_words{{{"true", "false", 1},
                                                     {"yes", "no", 2},
                                                     {"t", "f", 2},
                                                     {"y", "n", 2},
                                                     {"on", "off", 2},
                                                     {"1", "0", never_telling},
                                                     {"1.0", "0.0", never_telling}}};

// In any letter case, with the word as it is given first.
std::vector<std::string> values_like(std::string_view word, const ColumnInfo& column) {
    std::vector<std::string> alike;
    for (const std::string& value : column.values) {
        if (value.size() == word.size() && case_folded(value) == word)
            alike.insert(value == word ? alike.begin() : alike.end(), value);
    }
    return alike;
}

}  // namespace

std::vector<Alias> aliases_of(const ColumnInfo& column) {
    std::vector<Alias> aliases;
    for (const auto& [written, value] : column.notation.variants) aliases.push_back({written, value});

    std::map<double, std::vector<std::string>> by_number;
    for (const std::string& value : column.values) {
        if (const auto number = parse_exact_number(value)) by_number[*number].push_back(value);
    }
    for (const auto& [number, values] : by_number) {
        for (const std::string& text : std::set{format_number(number), double_literal(number)}) {
            if (values.size() == 1 && text != values.front()) aliases.push_back({text, values.front()});
        }
    }
    return aliases;
}

std::set<std::string> case_variants_of(const ColumnInfo& column, const MissingMarkers& missing) {
    std::multimap<std::string, std::string> by_letters;
    for (const auto* const texts : {&column.values, &missing.spellings()}) {
        for (const std::string& text : *texts) by_letters.emplace(letters_of(text), text);
    }
    std::set<std::string> variants;
    for (const std::string& value : column.values) {
        const auto [first, end] = by_letters.equal_range(letters_of(value));
        if (std::next(first) == end || variants.contains(value)) continue;
        for (auto variant = first; variant != end; ++variant) variants.insert(variant->second);
    }
    return variants;
}

std::vector<std::string> spellings_of(bool truth, const ColumnInfo& column) {
    if (!column.lists_all_values()) return {};
    std::vector<std::string> spellings;
    std::size_t boolean_values = 0;
    bool is_told = false;
    for (const BooleanWords& words : boolean_words) {
        const std::vector<std::string> yes = values_like(words.yes, column);
        const std::vector<std::string> no = values_like(words.no, column);
        boolean_values += yes.size() + no.size();
        is_told = is_told || (yes.empty() ? 0 : 1) + (no.empty() ? 0 : 1) >= words.telling;
        std::ranges::copy(truth ? yes : no, std::back_inserter(spellings));
    }
    if (!is_told && boolean_values < column.values.size()) spellings.clear();
    return spellings;
}

}  // namespace id3
