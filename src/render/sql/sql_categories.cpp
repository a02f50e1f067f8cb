#include "render/sql/sql_categories.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "render/code/booleans.hpp"
#include "render/code/branching.hpp"
#include "render/sql/sql_dates.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

// A boolean cast to text: a word in most engines, and a digit in SQLite.
std::vector<std::string> casts_of(bool truth) {
    return {truth ? "true" : "false", truth ? "1" : "0"};
}

void append_texts(std::vector<std::string>& texts, std::span<const std::string> more) {
    texts.insert(texts.end(), more.begin(), more.end());
}

}  // namespace

SqlCategories::SqlCategories(const Program& program, const SqlSyntax& syntax)
    : schema_(program.schema), syntax_(syntax) {
    for (const ColumnId column : program.columns) {
        if (!schema_.columns[column].is_numeric()) special_[column] = special_values(schema_.columns[column]);
    }
}

std::string SqlCategories::test(const Condition& condition) const {
    if (schema_.columns[condition.column].date) return sql_date_test(condition, syntax_);
    Membership set = membership_of(schema_.columns[condition.column], condition);
    if (set.holds_missing) append_texts(set.values, schema_.missing.spellings());
    // NULL passes neither IN nor NOT IN.
    const std::string cell = condition.or_missing ? syntax_.text_cell_or_empty(condition.column)
                                                  : syntax_.text_cell(condition.column);
    const Texts texts = texts_for(condition.column, set.values);

    std::vector<std::string> tests;
    if (!texts.in_any_case.empty())
        tests.push_back(fmt::format("LOWER({}) {}", cell, syntax_.among(texts.in_any_case, set.inside)));
    if (!texts.to_the_letter.empty())
        tests.push_back((set.inside ? "" : "NOT ") + exactly_among(cell, texts.to_the_letter));
    if (!texts.plain.empty())
        tests.push_back(fmt::format("{} {}", cell, syntax_.among(texts.plain, set.inside)));
    if (tests.size() == 1) return tests.front();
    return fmt::format("({})", fmt::join(tests, set.inside ? " OR " : " AND "));
}

bool SqlCategories::is_plain(ColumnId column) const {
    return special_.at(column).empty();
}

SqlCategories::SpecialValues SqlCategories::special_values(const ColumnInfo& column) const {
    std::map<std::string, std::vector<std::string>> by_letters;
    for (const auto* texts : {&column.values, &schema_.missing.spellings()}) {
        for (const std::string& text : *texts) by_letters[case_folded(text)].push_back(text);
    }
    const auto has_twin = [&](const std::string& value) {
        return by_letters.at(case_folded(value)).size() > 1;
    };

    SpecialValues special;
    for (const std::string& value : column.values) {
        if (!has_twin(value)) continue;
        for (const std::string& twin : by_letters.at(case_folded(value)))
            special[twin].to_the_letter = {twin};
    }
    for (const bool truth : {true, false}) {
        const std::vector<std::string> spellings = spellings_of(truth, column);
        if (spellings.empty()) continue;
        for (const std::string& value : spellings) {
            if (!has_twin(value)) special[value].in_any_case = {case_folded(value)};
        }
        Texts& texts = special[spellings.front()];
        for (const std::string& cast : casts_of(truth)) {
            const auto taken = by_letters.find(cast);
            if (taken == by_letters.end()) {
                texts.in_any_case.push_back(cast);
            } else if (std::ranges::count(taken->second, cast) +
                           std::ranges::count(texts.in_any_case, cast) ==
                       0) {
                texts.to_the_letter.push_back(cast);
            }
        }
    }
    return special;
}

SqlCategories::Texts SqlCategories::texts_for(ColumnId column, std::span<const std::string> values) const {
    const SpecialValues& special = special_.at(column);
    Texts texts;
    for (const std::string& value : values) {
        if (const auto found = special.find(value); found != special.end()) {
            append_texts(texts.in_any_case, found->second.in_any_case);
            append_texts(syntax_.keeps_collations() ? texts.to_the_letter : texts.plain,
                         found->second.to_the_letter);
        } else {
            texts.plain.push_back(value);
        }
    }
    return texts;
}

// Under NOCASE, = takes a for A, and the engines have no name in common for a collation that does not.
// REPLACE heeds none: it leaves a lone # only of the very same text, or of a #, which the first test stops.
std::string SqlCategories::exactly_among(const std::string& cell, std::span<const std::string> texts) const {
    std::vector<std::string> replaced;
    for (const std::string& text : texts)
        replaced.push_back(fmt::format("REPLACE({}, {}, '#')", cell, syntax_.literal(text)));
    return fmt::format("({} {} AND '#' IN ({}))", cell, syntax_.among(texts, true),
                       fmt::join(replaced, ", "));
}

}  // namespace id3
