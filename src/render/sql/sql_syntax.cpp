#include "render/sql/sql_syntax.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <vector>

#include "text/message.hpp"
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

// DuckDB and Spark can take a table's name for a column, and the other way round.
constexpr std::string_view table_aliases = "data clean texts answers";

// What a join to the table of answers brings into sight, beside the shares.
constexpr std::array<std::string_view, 5> names_of_answers{"answers", "answer", "predicted", "rule",
                                                           "probability"};

// Ascending, so that the table's own columns have the first choice of names.
std::vector<ColumnId> with_sources(const RuleSet& model) {
    std::vector<ColumnId> columns;
    std::ranges::set_union(model.used_columns(), model.schema.sources_of(model.used_columns()),
                           std::back_inserter(columns));
    return columns;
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

std::string sql_among(std::span<const std::string> expressions, bool inside) {
    if (expressions.size() == 1) return (inside ? "= " : "<> ") + expressions.front();
    return fmt::format("{} ({})", inside ? "IN" : "NOT IN", fmt::join(expressions, ", "));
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
    if (spark_) return spark_literal(text);
    // The shell of SQLite drops a carriage return at the end of a line.
    const std::size_t line_end = text.find("\r\n");
    if (line_end == std::string_view::npos) return enclosed(text, '\'');
    return fmt::format("({} || {})", enclosed(text.substr(0, line_end + 1), '\''),
                       literal(text.substr(line_end + 1)));
}

std::string SqlSyntax::result(double value) const {
    return typed_ ? double_literal(value) : sql_double(value);
}

std::string SqlSyntax::among(std::span<const std::string> texts, bool inside) const {
    std::vector<std::string> literals;
    for (const std::string& text : texts) literals.push_back(literal(text));
    return sql_among(literals, inside);
}

std::string SqlSyntax::cell(ColumnId column) const {
    return fmt::format("{}.{}", alias, identifier(schema_.columns[column].name));
}

std::string SqlSyntax::text_cell(ColumnId column) const {
    const Notation::Texts& padding = schema_.columns[column].notation.padding;
    if (padding.empty()) return fmt::format("TRIM({})", as_text(cell(column)));
    return trim(Ends::both, as_text(cell(column)), fmt::format(" {}", fmt::join(padding, "")));
}

std::string SqlSyntax::as_text(std::string_view value) const {
    return fmt::format("CAST({} AS {})", value, spark_ ? "STRING" : "TEXT");
}

std::string SqlSyntax::as_double(std::string_view value) const {
    return fmt::format("CAST({} AS {})", value, spark_ ? "DOUBLE" : "DOUBLE PRECISION");
}

std::string SqlSyntax::trim(Ends ends, std::string_view text, std::string_view characters) const {
    constexpr std::array<std::string_view, 3> functions{"LTRIM", "RTRIM", "TRIM"};
    constexpr std::array<std::string_view, 3> spark_words{"LEADING", "TRAILING", "BOTH"};
    const auto which = static_cast<std::size_t>(ends);
    return spark_ ? fmt::format("TRIM({} {} FROM {})", spark_words.at(which), literal(characters), text)
                  : fmt::format("{}({}, {})", functions.at(which), text, literal(characters));
}

// SQLite has no regular expressions. TRIM('01', text) is '01' only if the text has neither digit.
std::string SqlSyntax::has_digit(std::string_view text) const {
    if (spark_) return fmt::format("{} RLIKE '[0-9０-９]'", text);
    return fmt::format(
        "(TRIM('01', {0}) || TRIM('23', {0}) || TRIM('45', {0}) || TRIM('67', {0}) || TRIM('89', {0})"
        " <> '0123456789' OR LTRIM({0}, '－{1}') <> {0})",
        text, full_width_digits);
}

// PostgreSQL and DuckDB fail at the cast, and quote the message. SQLite casts it to 0, and then overflows.
std::string SqlSyntax::stop_at(ColumnId column, std::string_view text) const {
    const std::string message = fmt::format(
        "{} || {}", literal(fmt::format("id3 cannot read {}: ", in_quotes(schema_.columns[column].name))),
        text);
    return spark_ ? fmt::format("RAISE_ERROR({})", message)
                  : fmt::format("ABS(CAST({} AS INTEGER) - 9223372036854775807 - 1)", message);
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
        const std::string_view part = table.substr(begin, end - begin);
        parts.push_back(needs_no_quotes(part) && !spark_ ? std::string(part) : identifier(part));
        begin = end + 1;
    }
    return fmt::format("{} AS {}", fmt::join(parts, "."), alias);
}

HelperNames::HelperNames(const RuleSet& model)
    : cells_(name_variables(model.schema, with_sources(model),
                            fmt::format("{}{}", sql_keywords, table_aliases))) {
    for (const auto& [column, name] : cells_) cell_names_.insert(name);
    for (const auto& [column, name] : cells_) {
        const ColumnInfo& info = model.schema.columns[column];
        if (info.is_date_part()) date_names_.insert(name);
        if (info.is(DatePart::moment)) date_names_.insert({days(column), table_of_parts(column)});
    }
}

// The typed form has such names only where it reads a date.
bool HelperNames::hides(std::string_view name) const {
    return !date_names_.empty() &&
           (date_names_.contains(name) || std::ranges::count(names_of_answers, name) > 0 ||
            name.starts_with("share_") || name.starts_with("id3_"));
}

std::string HelperNames::derived(ColumnId column, std::string_view ending) const {
    std::string name = fmt::format("{}{}", cell(column), ending);
    while (cell_names_.contains(name)) name += '_';
    return name;
}

}  // namespace id3
