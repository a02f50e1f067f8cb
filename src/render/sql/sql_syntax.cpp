#include "render/sql/sql_syntax.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "text/fail.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

// Columns are qualified with it, because SQLite takes a bare "name" that it cannot find for a string.
constexpr std::string_view alias = "data";

// What may come before the first digit of a number.
constexpr std::string_view number_lead = " +-.";

std::string enclosed(std::string_view text, char quote) {
    std::string quoted(1, quote);
    for (const char letter : text) quoted.append(letter == quote ? 2 : 1, letter);
    return quoted + quote;
}

std::string spark_literal(std::string_view text) {
    std::string quoted = "'";
    for (const char letter : text) {
        // Spark expands ${name} even inside a string.
        const bool opens_variable = letter == '{' && quoted.back() == '$';
        if (opens_variable || static_cast<unsigned char>(letter) < ' ') {
            quoted += fmt::format("\\u{:04x}", static_cast<int>(letter));
            continue;
        }
        if (letter == '\'' || letter == '\\') quoted += '\\';
        quoted += letter;
    }
    return quoted + '\'';
}

// Such as "9 or more", which a test of the first digit would take for a number.
bool only_starts_like_number(const std::string& word) {
    const std::size_t first = word.find_first_not_of(number_lead);
    return first != std::string::npos && word[first] >= '0' && word[first] <= '9' && !parse_number(word);
}

}  // namespace

std::string sql_number(double value) {
    const std::string digits = format_number(value);
    return digits.find('e') == std::string::npos ? digits + "e0" : digits;
}

SqlSyntax::SqlSyntax(const Schema& schema, const SqlOptions& options, std::set<ColumnId> zero_one_columns)
    : schema_(schema),
      spark_(options.dialect == SqlDialect::spark),
      source_(aliased(options.table)),
      zero_one_columns_(std::move(zero_one_columns)) {}

std::string SqlSyntax::literal(std::string_view text) const {
    return spark_ ? spark_literal(text) : enclosed(text, '\'');
}

std::string SqlSyntax::among(std::span<const std::string> texts, bool inside) const {
    if (texts.size() == 1) return (inside ? "= " : "<> ") + literal(texts.front());
    std::vector<std::string> literals;
    for (const std::string& text : texts) literals.push_back(literal(text));
    return fmt::format("{} ({})", inside ? "IN" : "NOT IN", fmt::join(literals, ", "));
}

std::string SqlSyntax::text_cell(ColumnId column) const {
    return cast(column, spark_ ? "STRING" : "TEXT");
}

std::string SqlSyntax::text_cell_or_empty(ColumnId column) const {
    return fmt::format("COALESCE({}, '')", text_cell(column));
}

std::string SqlSyntax::number_cell(ColumnId column) const {
    const bool may_be_boolean = zero_one_columns_.contains(column);
    // PostgreSQL refuses a cast from boolean to a double, even one that no row reaches.
    std::string number = may_be_boolean && !spark_
                             ? fmt::format("CAST({} AS DOUBLE PRECISION)", text_cell(column))
                             : cast(column, spark_ ? "DOUBLE" : "DOUBLE PRECISION");
    std::vector<std::string> markers;
    for (const double marker : schema_.missing.numbers()) markers.push_back(sql_number(marker));
    if (!markers.empty()) {
        number = fmt::format("CASE WHEN {0} NOT IN ({1}) THEN {0} END", number, fmt::join(markers, ", "));
    }
    // Only CASE is sure to keep a cast, which would fail, away from the cells that are no numbers.
    return fmt::format("CASE WHEN {} THEN {}{} END", holds_number(column), number,
                       may_be_boolean ? boolean_arms(column) : "");
}

std::string SqlSyntax::boolean_arms(ColumnId column) const {
    std::string arms;
    for (const auto& [word, number] : {std::pair{"true", 1.0}, std::pair{"false", 0.0}}) {
        const bool is_missing = schema_.missing.contains(word) || schema_.missing.contains(number) ||
                                std::ranges::count(schema_.columns[column].missing_words, word) > 0;
        if (!is_missing)
            arms += fmt::format(" WHEN {} = '{}' THEN {}", text_cell(column), word, sql_number(number));
    }
    return arms;
}

std::string SqlSyntax::identifier(std::string_view name) const {
    return enclosed(name, spark_ ? '`' : '"');
}

std::string SqlSyntax::cast(ColumnId column, std::string_view type) const {
    return fmt::format("CAST({}.{} AS {})", alias, identifier(schema_.columns[column].name), type);
}

std::string SqlSyntax::aliased(std::string_view table) const {
    if (table == alias) return std::string(alias);
    std::vector<std::string> parts;
    for (std::size_t begin = 0; begin <= table.size();) {
        const std::size_t end = std::min(table.find('.', begin), table.size());
        if (end == begin) {
            throw usage_error("{} is not a table's name; write it as orders or sales.orders",
                              in_quotes(table));
        }
        parts.push_back(identifier(table.substr(begin, end - begin)));
        begin = end + 1;
    }
    return fmt::format("{} AS {}", fmt::join(parts, "."), alias);
}

// Asking for a first digit rules out '', '?', NA, NaN, Infinity and every other word at once.
std::string SqlSyntax::holds_number(ColumnId column) const {
    const std::string text = text_cell(column);
    const std::string digits = spark_ ? fmt::format("TRIM(LEADING '{}' FROM {})", number_lead, text)
                                      : fmt::format("LTRIM({}, '{}')", text, number_lead);
    std::string test = fmt::format("SUBSTR({}, 1, 1) BETWEEN '0' AND '9'", digits);

    std::vector<std::string> words;
    std::ranges::copy_if(schema_.missing.spellings(), std::back_inserter(words), only_starts_like_number);
    std::ranges::copy_if(schema_.columns[column].missing_words, std::back_inserter(words),
                         only_starts_like_number);
    if (!words.empty()) test += fmt::format(" AND {} {}", text, among(words, false));
    return test;
}

}  // namespace id3
