// How SQL spells names and literals, for any kind of model.
#pragma once

#include <id3/options.hpp>
#include <span>
#include <string>
#include <string_view>

#include "render/code/source_code.hpp"
#include "table/schema.hpp"

namespace id3 {

// With a space before and after each. tests/engines tries every other keyword of those engines as a name.
constexpr std::string_view sql_keywords =
    " add all alter analyse analyze and anti any array as asc asof asymmetric at authorization "
    "autoincrement between binary both by call case cast check collate collation column commit "
    "concurrently constraint create cross current_catalog current_date current_role current_schema "
    "current_time current_timestamp current_user default deferrable delete desc describe distinct do drop "
    "else end escape except execute exists false fetch filter for foreign freeze from full glob grant "
    "group having ilike in index initially inner insert intersect into is isnull join lambda lateral "
    "leading left like limit localtime localtimestamp natural not nothing notnull null offset on only or "
    "order outer overlaps pivot pivot_longer pivot_wider placing positional primary qualify raise "
    "recursive references returning right select semi session_user set show similar some sql summarize "
    "symmetric system_user table tablesample then time to trailing transaction true union unique unknown "
    "unpack unpivot update user using utc_date utc_time utc_timestamp values variadic verbose when where "
    "window with within ";

struct SqlOptions {
    SqlDialect dialect = SqlDialect::standard;
    std::string table = "data";  // dots part a schema from its table
    bool with_shares = false;    // the rule's number and each class's share, as further columns
    bool is_typed = false;       // each column has its proper type, and needs no cleaning
    std::string prefix{};        // for the names of the added columns
};

// With an exponent, without which some engines read a decimal and not a double.
std::string sql_double(double value);

// A plain decimal if every engine turns that into the very same double, and otherwise sql_double.
std::string sql_number(double value);

// `= a` or `NOT IN (a, b)`
std::string sql_among(std::span<const std::string> expressions, bool inside);

// Whether every engine takes the name as it stands: it is a lower-case ASCII word, and no keyword.
bool needs_no_quotes(std::string_view name);

enum class Ends { left, right, both };

class SqlSyntax {
public:
    SqlSyntax(const Schema& schema, const SqlOptions& options);

    // What follows FROM. It gives the table the name `data`.
    [[nodiscard]] const std::string& source() const { return source_; }

    [[nodiscard]] const Schema& schema() const { return schema_; }
    [[nodiscard]] bool is_spark() const { return spark_; }
    [[nodiscard]] bool is_typed() const { return typed_; }

    [[nodiscard]] std::string identifier(std::string_view name) const;
    [[nodiscard]] std::string literal(std::string_view text) const;

    // A number that the statement returns as it stands.
    [[nodiscard]] std::string result(double value) const;

    // As sql_among, of the texts' literals.
    [[nodiscard]] std::string among(std::span<const std::string> texts, bool inside) const;

    // The table's own column, in a form that no other name can hide.
    [[nodiscard]] std::string cell(ColumnId column) const;

    // The cell as text without its padding, whatever the type of its column. Missing markers stay as they
    // are.
    [[nodiscard]] std::string text_cell(ColumnId column) const;

    // These take expressions.
    [[nodiscard]] std::string as_text(std::string_view value) const;
    [[nodiscard]] std::string as_double(std::string_view value) const;
    [[nodiscard]] std::string trim(Ends ends, std::string_view text, std::string_view characters) const;
    [[nodiscard]] std::string has_digit(std::string_view text) const;

    // A number whose evaluation stops the statement, with an error that quotes the column's `text`.
    [[nodiscard]] std::string stop_at(ColumnId column, std::string_view text) const;

    // Ends a subquery of one row, and keeps an engine from copying its work into each use of its columns.
    [[nodiscard]] std::string_view evaluated_once() const { return spark_ ? "" : " LIMIT 1"; }

private:
    [[nodiscard]] std::string aliased(std::string_view table) const;

    const Schema& schema_;
    bool spark_;
    bool typed_;
    std::string source_;
};

// The names of what a statement works out from a column. They are distinct, and need no quotes.
class HelperNames {
public:
    explicit HelperNames(const RuleSet& model);

    // The cleaned cell, or a part of a date: body_mass_g, pickup_hour.
    [[nodiscard]] const std::string& cell(ColumnId column) const { return cells_.at(column); }

    [[nodiscard]] std::string missing_flag(ColumnId column) const { return derived(column, "_is_missing"); }
    [[nodiscard]] std::string text(ColumnId column) const { return derived(column, "_text"); }
    [[nodiscard]] std::string bare_text(ColumnId column) const { return derived(column, "_bare"); }
    [[nodiscard]] std::string days(ColumnId date) const { return derived(date, "_days"); }
    [[nodiscard]] std::string table_of_parts(ColumnId date) const { return derived(date, "_parts"); }

    // Whether a column of that name could be mistaken for a part of a date, or for another name of the
    // statement's own.
    [[nodiscard]] bool hides(std::string_view name) const;

private:
    [[nodiscard]] std::string derived(ColumnId column, std::string_view ending) const;

    Variables cells_;
    std::set<std::string> cell_names_;
    std::set<std::string, std::less<>> date_names_;
};

}  // namespace id3
