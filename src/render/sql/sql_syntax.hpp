// How SQL spells names and literals, and reads a cell, for any kind of model.
#pragma once

#include <id3/options.hpp>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "table/schema.hpp"

namespace id3 {

struct SqlOptions {
    SqlDialect dialect = SqlDialect::standard;
    std::string table = "data";  // dots part a schema from its table
    bool with_shares = false;    // the rule's number and each class's share, as further columns
    bool is_typed = false;       // each column has its proper type, and needs no cleaning
};

// With an exponent, without which some engines read a decimal and not a double.
std::string sql_number(double value);

class SqlSyntax {
public:
    // In the numeric `zero_one_columns`, a real boolean is read as 1 or 0.
    SqlSyntax(const Schema& schema, const SqlOptions& options, std::set<ColumnId> zero_one_columns = {});

    // What follows FROM. The expressions below need it.
    [[nodiscard]] const std::string& source() const { return source_; }

    [[nodiscard]] const Schema& schema() const { return schema_; }
    [[nodiscard]] bool is_spark() const { return spark_; }

    // Whether text_cell still compares by its column's collation. Spark's cast drops it.
    [[nodiscard]] bool keeps_collations() const { return !spark_; }

    [[nodiscard]] std::string identifier(std::string_view name) const;
    [[nodiscard]] std::string literal(std::string_view text) const;

    // `= 'a'` or `NOT IN ('a', 'b')`
    [[nodiscard]] std::string among(std::span<const std::string> texts, bool inside) const;

    // The cell as text, whatever the type of its column. Missing markers stay as they are.
    [[nodiscard]] std::string text_cell(ColumnId column) const;

    // The same with '' for NULL, so that `among` the missing markers finds every missing cell.
    [[nodiscard]] std::string text_cell_or_empty(ColumnId column) const;

    // The cell as a double, whatever the type of its column, or NULL if it is missing.
    [[nodiscard]] std::string number_cell(ColumnId column) const;

private:
    [[nodiscard]] std::string cast(ColumnId column, std::string_view type) const;
    [[nodiscard]] std::string aliased(std::string_view table) const;
    [[nodiscard]] std::string holds_number(ColumnId column) const;
    [[nodiscard]] std::string boolean_arms(ColumnId column) const;

    const Schema& schema_;
    bool spark_;
    std::string source_;
    std::set<ColumnId> zero_one_columns_;
};

}  // namespace id3
