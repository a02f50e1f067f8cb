#include "render/sql/sql_categories.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "render/code/booleans.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

// A boolean cast to text: a word in most engines, and a digit in SQLite.
std::vector<std::string> casts_of(bool truth) {
    return {truth ? "true" : "false", truth ? "1" : "0"};
}

}  // namespace

SqlCategories::SqlCategories(ColumnId column, const SqlSyntax& syntax)
    : syntax_(syntax), cell_(syntax.cell(column)), text_(syntax.text_cell(column)) {
    const ColumnInfo& info = syntax.schema().columns[column];
    std::map<std::string, std::vector<std::string>> by_letters;
    for (const auto* texts : {&info.values, &syntax.schema().missing.spellings()}) {
        for (const std::string& text : *texts) by_letters[case_folded(text)].push_back(text);
    }
    for (const std::string& value : info.values) {
        const std::vector<std::string>& alike = by_letters.at(case_folded(value));
        // Spark's cast drops a collation.
        if (alike.size() > 1 && !syntax.is_spark()) twins_.insert(alike.begin(), alike.end());
    }
    for (const bool truth : {true, false}) {
        const std::size_t plainest = synonyms_.size();
        for (const std::string& value : spellings_of(truth, info)) {
            synonyms_.push_back({value});
            const std::string letters = case_folded(value);
            if (by_letters.at(letters).size() == 1) synonyms_.back().in_any_case.push_back(letters);
        }
        if (plainest == synonyms_.size()) continue;
        Synonyms& synonyms = synonyms_[plainest];
        for (const std::string& cast : casts_of(truth)) {
            const auto taken = by_letters.find(cast);
            if (taken == by_letters.end()) {
                synonyms.in_any_case.push_back(cast);
            } else if (std::ranges::count(taken->second, cast) +
                           std::ranges::count(synonyms.in_any_case, cast) ==
                       0) {
                synonyms.to_the_letter.push_back(cast);
            }
        }
    }
}

std::string SqlCategories::cleaned(std::string_view new_line) const {
    std::string arms;
    for (const Synonyms& synonyms : synonyms_) {
        const auto add_arm = [&](const std::string& test) {
            arms += fmt::format("{}  WHEN {} THEN {}", new_line, test, syntax_.literal(synonyms.value));
        };
        if (!synonyms.in_any_case.empty())
            add_arm(fmt::format("LOWER({}) {}", text_, syntax_.among(synonyms.in_any_case, true)));
        if (!synonyms.to_the_letter.empty()) add_arm(exactly_among(text_, synonyms.to_the_letter));
    }
    return arms.empty() ? text_ : fmt::format("CASE{1}{0}  ELSE {2} END", new_line, arms, text_);
}

std::string SqlCategories::is_missing() const {
    return fmt::format("({} IS NULL OR {})", cell_, among(text_, syntax_.schema().missing.spellings(), true));
}

std::string SqlCategories::among(const std::string& text, std::span<const std::string> values,
                                 bool inside) const {
    std::vector<std::string> twins;
    std::vector<std::string> others;
    for (const std::string& value : values) (twins_.contains(value) ? twins : others).push_back(value);

    std::vector<std::string> tests;
    if (!twins.empty()) tests.push_back((inside ? "" : "NOT ") + exactly_among(text, twins));
    if (!others.empty()) tests.push_back(fmt::format("{} {}", text, syntax_.among(others, inside)));
    if (tests.size() == 1) return tests.front();
    return fmt::format("({})", fmt::join(tests, inside ? " OR " : " AND "));
}

// Under NOCASE, = takes a for A, and the engines have no name in common for a collation that does not.
// REPLACE heeds none: it leaves a lone # only of the very same text, or of a #, which the first test stops.
std::string SqlCategories::exactly_among(const std::string& text, std::span<const std::string> values) const {
    std::vector<std::string> replaced;
    for (const std::string& value : values)
        replaced.push_back(fmt::format("REPLACE({}, {}, '#')", text, syntax_.literal(value)));
    return fmt::format("({} {} AND '#' IN ({}))", text, syntax_.among(values, true),
                       fmt::join(replaced, ", "));
}

}  // namespace id3
