// A row of the table as the rules see it, whether its cells are cleaned first or trusted.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/condition.hpp"
#include "render/code/source_code.hpp"
#include "render/sql/sql_syntax.hpp"

namespace id3 {

// It remembers what it was asked for, so that `helper_tables` works out nothing else.
class SqlRow {
public:
    SqlRow() = default;
    SqlRow(const SqlRow&) = delete;
    SqlRow& operator=(const SqlRow&) = delete;
    virtual ~SqlRow() = default;

    // It binds at least as tightly as AND.
    virtual std::string test(const Condition& condition) = 0;

    // A numeric column, perhaps of integers, or NULL if the cell is missing. A moment counts in days.
    virtual std::string number(ColumnId column) = 0;

    // The tables of one row, each with its alias, that the expressions so far select from.
    [[nodiscard]] virtual std::vector<std::string> helper_tables() const = 0;
};

// The default form: columns may have any type, and each is cleaned once, under a name that the rules use.
// The result refers to the arguments.
std::unique_ptr<SqlRow> cleaned_row(const RuleSet& model, const SqlSyntax& syntax);

// The typed form: the rules read the table's own columns, in which only NULL is missing. The result refers to
// the arguments.
std::unique_ptr<SqlRow> typed_row(const RuleSet& model, const SqlSyntax& syntax);

// Lines of comment that name the type which each column needs. None if the model reads no column.
std::string expected_types(const RuleSet& model);

}  // namespace id3
