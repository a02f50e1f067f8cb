#include "render/code/aliases.hpp"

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

}  // namespace

std::vector<Alias> aliases_of(const ColumnInfo& column) {
    std::vector<Alias> aliases;
    for (const auto& [written, value] : column.notation.variants) aliases.push_back({written, value});

    std::map<double, std::vector<std::string>> by_number;
    for (const std::string& value : column.values) {
        const auto number = parse_number(value);
        if (number && !is_huge_integer(value)) by_number[*number].push_back(value);
    }
    for (const auto& [number, values] : by_number) {
        for (const std::string& text : std::set{format_number(number), double_literal(number)}) {
            if (values.size() == 1 && text != values.front()) aliases.push_back({text, values.front()});
        }
    }
    return aliases;
}

std::set<std::string> case_twins_of(const ColumnInfo& column, const MissingMarkers& missing) {
    std::multimap<std::string, std::string> by_letters;
    for (const auto* const texts : {&column.values, &missing.spellings()}) {
        for (const std::string& text : *texts) by_letters.emplace(letters_of(text), text);
    }
    std::set<std::string> twins;
    for (const std::string& value : column.values) {
        const auto [first, end] = by_letters.equal_range(letters_of(value));
        if (std::next(first) == end || twins.contains(value)) continue;
        for (auto twin = first; twin != end; ++twin) twins.insert(twin->second);
    }
    return twins;
}

}  // namespace id3
