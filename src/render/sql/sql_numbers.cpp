#include "render/sql/sql_numbers.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace id3 {
namespace {

// What may come before the first digit of a number.
constexpr std::string_view number_lead = " +-.";

// Such as "9 or more", which a test of the first digit would take for a number.
bool only_starts_like_number(const std::string& word) {
    const std::size_t first = word.find_first_not_of(number_lead);
    return first != std::string::npos && word[first] >= '0' && word[first] <= '9' && !parse_number(word);
}

// Asking for a first digit rules out '', '?', NA, NaN, Infinity and every other word at once.
std::string holds_number(ColumnId column, const SqlSyntax& syntax) {
    const Schema& schema = syntax.schema();
    const std::string text = syntax.text_cell(column);
    const std::string digits = syntax.is_spark()
                                   ? fmt::format("TRIM(LEADING '{}' FROM {})", number_lead, text)
                                   : fmt::format("LTRIM({}, '{}')", text, number_lead);
    std::string test = fmt::format("SUBSTR({}, 1, 1) BETWEEN '0' AND '9'", digits);

    std::vector<std::string> words;
    std::ranges::copy_if(schema.missing.spellings(), std::back_inserter(words), only_starts_like_number);
    std::ranges::copy_if(schema.columns[column].missing_words, std::back_inserter(words),
                         only_starts_like_number);
    if (!words.empty()) test += fmt::format(" AND {} {}", text, syntax.among(words, false));
    return test;
}

std::string boolean_arms(ColumnId column, const SqlSyntax& syntax, std::string_view new_line) {
    const Schema& schema = syntax.schema();
    std::string arms;
    for (const auto& [word, number] : {std::pair{"true", 1.0}, std::pair{"false", 0.0}}) {
        const bool is_missing = schema.missing.contains(word) || schema.missing.contains(number) ||
                                std::ranges::count(schema.columns[column].missing_words, word) > 0;
        if (!is_missing)
            arms +=
                fmt::format("{}  WHEN {} = '{}' THEN {}", new_line, syntax.text_cell(column), word, number);
    }
    return arms;
}

}  // namespace

std::string cleaned_number(ColumnId column, bool may_be_boolean, const SqlSyntax& syntax,
                           std::string_view new_line) {
    // PostgreSQL refuses a cast from boolean to a double, even one that no row reaches.
    std::string number =
        fmt::format("CAST({} AS {})",
                    may_be_boolean && !syntax.is_spark() ? syntax.text_cell(column) : syntax.cell(column),
                    syntax.is_spark() ? "DOUBLE" : "DOUBLE PRECISION");
    std::vector<std::string> markers;
    for (const double marker : syntax.schema().missing.numbers()) markers.push_back(sql_number(marker));
    if (!markers.empty()) {
        number = fmt::format("CASE WHEN {0} NOT IN ({1}) THEN {0} END", number, fmt::join(markers, ", "));
    }
    // Only CASE is sure to keep a cast, which would fail, away from the cells that are no numbers.
    return fmt::format("CASE WHEN {1}{0}  THEN {2}{3} END", new_line, holds_number(column, syntax), number,
                       may_be_boolean ? boolean_arms(column, syntax, new_line) : "");
}

}  // namespace id3
