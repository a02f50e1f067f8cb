#include "render/sql/sql_syntax.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "render/code/source_code.hpp"
#include "render/sql/sql_keywords.hpp"
#include "text/fail.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

// Columns are qualified with it, because SQLite takes a bare "name" that it cannot find for a string.
constexpr std::string_view alias = "data";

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

}  // namespace

std::string sql_double(double value) {
    const std::string digits = format_number(value);
    return digits.find('e') == std::string::npos ? digits + "e0" : digits;
}

// DuckDB divides a decimal's digits by a power of ten, and so rounds twice if a double cannot hold them.
std::string sql_number(double value) {
    constexpr std::ptrdiff_t most_exact_digits = 15;
    const std::string text = format_number(value);
    const std::string digits = text.substr(std::min(text.find_first_not_of("-0."), text.size()));
    return std::ssize(digits) - std::ranges::count(digits, '.') > most_exact_digits ? sql_double(value)
                                                                                    : text;
}

bool needs_no_quotes(std::string_view name) {
    return !name.empty() && name.front() >= 'a' &&
           name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string_view::npos &&
           sql_keywords.find(fmt::format(" {} ", name)) == std::string_view::npos;
}

SqlSyntax::SqlSyntax(const Schema& schema, const SqlOptions& options)
    : schema_(schema),
      spark_(options.dialect == SqlDialect::spark),
      typed_(options.is_typed),
      source_(aliased(options.table)) {}

std::string SqlSyntax::literal(std::string_view text) const {
    return spark_ ? spark_literal(text) : enclosed(text, '\'');
}

std::string SqlSyntax::result(double value) const {
    return typed_ ? double_literal(value) : sql_double(value);
}

std::string SqlSyntax::among(std::span<const std::string> texts, bool inside) const {
    if (texts.size() == 1) return (inside ? "= " : "<> ") + literal(texts.front());
    std::vector<std::string> literals;
    for (const std::string& text : texts) literals.push_back(literal(text));
    return fmt::format("{} ({})", inside ? "IN" : "NOT IN", fmt::join(literals, ", "));
}

std::string SqlSyntax::cell(ColumnId column) const {
    return fmt::format("{}.{}", alias, identifier(schema_.columns[column].name));
}

std::string SqlSyntax::text_cell(ColumnId column) const {
    return fmt::format("CAST({} AS {})", cell(column), spark_ ? "STRING" : "TEXT");
}

std::string SqlSyntax::identifier(std::string_view name) const {
    return enclosed(name, spark_ ? '`' : '"');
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

}  // namespace id3
