// How a Python module spells strings and dates, and reads a row, for any kind of model.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "render/code/source_code.hpp"
#include "table/schema.hpp"
#include "text/output.hpp"

namespace id3 {

// With its quotes. Safe inside a docstring too.
std::string python_string(std::string_view text);

// The row that a Python module takes: a mapping from column names to cells.
class PythonRow {
public:
    PythonRow(const Schema& schema, std::span<const ColumnId> columns);

    [[nodiscard]] const Variables& variables() const { return variables_; }

    // The imports, and the functions that read a row as `predict` reads a file.
    void write_declarations(Output& out) const;

    // Opens a function of `row`, and gives each variable its cell: a float that is NaN if the cell is
    // missing, or a str that is then None.
    void begin_function(Output& out, std::string_view head) const;

private:
    void write_tables(Output& out) const;
    [[nodiscard]] std::string boolean_entries() const;
    void write_number_reader(Output& out) const;

    const Schema& schema_;
    Variables variables_;
};

}  // namespace id3
