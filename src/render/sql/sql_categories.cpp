#include "render/sql/sql_categories.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "render/code/aliases.hpp"
#include "render/code/booleans.hpp"
#include "text/unicode.hpp"

namespace id3 {

SqlCategories::SqlCategories(ColumnId column, const SqlSyntax& syntax)
    : syntax_(syntax),
      cell_(syntax.cell(column)),
      text_(syntax.text_cell(column)),
      twins_(case_twins_of(syntax.schema().columns[column], syntax.schema().missing)) {
    const ColumnInfo& info = syntax.schema().columns[column];
    for (const std::string& value : info.values) {
        if (!twins_.empty() && !twins_.contains(value)) synonyms_[value].in_any_case.push_back(value);
    }
    for (const auto& [text, value] : aliases_of(info)) {
        Synonyms& synonyms = synonyms_[value];
        (twins_.contains(value) ? synonyms.to_the_letter : synonyms.in_any_case).push_back(text);
    }
    add_booleans(info);
    // A collation would confuse the synonyms of twins, as it would the twins.
    for (const auto& [value, synonyms] : synonyms_)
        twins_.insert(synonyms.to_the_letter.begin(), synonyms.to_the_letter.end());
}

// A boolean that is cast to text is a word in most engines, and a digit in SQLite.
void SqlCategories::add_booleans(const ColumnInfo& column) {
    const auto is_taken = [&](const std::string& cast) {
        return std::ranges::count(column.values, cast, ascii_folded) > 0 ||
               syntax_.schema().missing.contains(cast);
    };
    for (const bool truth : {true, false}) {
        const std::vector<std::string> spellings = spellings_of(truth, column);
        if (spellings.empty()) continue;
        const std::string& value = spellings.front();
        for (const std::string cast : {truth ? "true" : "false", truth ? "1" : "0"}) {
            if (!is_taken(cast)) {
                synonyms_[value].in_any_case.push_back(cast);
            } else if (twins_.contains(value) && ascii_folded(value) == cast && !twins_.contains(cast)) {
                synonyms_[value].to_the_letter.push_back(cast);
            }
        }
    }
}

std::string SqlCategories::cleaned(std::string_view new_line) const {
    const std::string lower = fmt::format("LOWER({})", text_);
    std::string arms;
    for (const auto& [value, synonyms] : synonyms_) {
        const std::string result = twins_.empty() ? lower_case_literal(value) : syntax_.literal(value);
        const auto add_arm = [&](const std::string& test) {
            arms += fmt::format("{}  WHEN {} THEN {}", new_line, test, result);
        };
        if (!synonyms.in_any_case.empty()) add_arm(among_in_any_case(lower, synonyms.in_any_case, true));
        if (!synonyms.to_the_letter.empty())
            add_arm(among_to_the_letter(text_, synonyms.to_the_letter, true));
    }
    const std::string& otherwise = twins_.empty() ? lower : text_;
    return arms.empty() ? otherwise : fmt::format("CASE{1}{0}  ELSE {2} END", new_line, arms, otherwise);
}

std::string SqlCategories::is_missing() const {
    return fmt::format("({} IS NULL OR {})", cell_,
                       among_to_the_letter(text_, syntax_.schema().missing.spellings(), true));
}

std::string SqlCategories::among(const std::string& cleaned, std::span<const std::string> values,
                                 bool inside) const {
    return twins_.empty() ? among_in_any_case(cleaned, values, inside)
                          : among_to_the_letter(cleaned, values, inside);
}

// Engines differ in the letters that LOWER knows, so each lowers any but the ASCII ones itself.
std::string SqlCategories::lower_case_literal(const std::string& text) const {
    return is_ascii(text) ? syntax_.literal(ascii_folded(text))
                          : fmt::format("LOWER({})", syntax_.literal(text));
}

std::string SqlCategories::among_in_any_case(const std::string& lower, std::span<const std::string> texts,
                                             bool inside) const {
    std::vector<std::string> literals;
    for (const std::string& text : texts) literals.push_back(lower_case_literal(text));
    return fmt::format("{} {}", lower, sql_among(literals, inside));
}

// Under NOCASE, = takes a for A, and the engines have no name in common for a collation that does not.
// REPLACE heeds none: it leaves a lone # only of the very same text, or of a #, which the first test stops.
// Spark's cast to text drops a collation.
std::string SqlCategories::among_to_the_letter(const std::string& text, std::span<const std::string> texts,
                                               bool inside) const {
    std::vector<std::string> replaced;
    std::vector<std::string> twins;
    std::vector<std::string> others;
    for (const std::string& each : texts) {
        const bool is_twin = twins_.contains(each) && !syntax_.is_spark();
        (is_twin ? twins : others).push_back(each);
        if (is_twin) replaced.push_back(fmt::format("REPLACE({}, {}, '#')", text, syntax_.literal(each)));
    }
    std::vector<std::string> tests;
    if (!twins.empty()) {
        tests.push_back(fmt::format("{}({} {} AND '#' IN ({}))", inside ? "" : "NOT ", text,
                                    syntax_.among(twins, true), fmt::join(replaced, ", ")));
    }
    if (!others.empty()) tests.push_back(fmt::format("{} {}", text, syntax_.among(others, inside)));
    return tests.size() == 1 ? tests.front()
                             : fmt::format("({})", fmt::join(tests, inside ? " OR " : " AND "));
}

}  // namespace id3
