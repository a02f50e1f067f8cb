// How C spells strings and a row, and reads a cell, for any kind of model.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "render/code/source_code.hpp"
#include "text/output.hpp"

namespace id3 {

// With its quotes. Safe at the end of a // comment too.
std::string c_string(std::string_view text);

// A function of `row`.
struct CFunction {
    std::string_view head;
    std::string_view if_unreadable;  // what it returns for a row with a date that cannot be read
};

// The row that a C file takes: `struct id3_row`, with a member for each column that the model reads.
class CRow {
public:
    CRow(const Schema& schema, std::span<const ColumnId> columns);

    [[nodiscard]] const Variables& variables() const { return variables_; }

    // The includes and the struct.
    void write_declarations(Output& out) const;

    // The functions that clean the cells.
    void write_readers(Output& out) const;

    // Opens a function of `row`, and gives each variable its cell: a double that is NAN if the cell is
    // missing, or a string that then equals MISSING. `is(a, b)` compares strings.
    void begin_function(Output& out, const CFunction& function) const;

private:
    [[nodiscard]] bool has_overlong_string() const;
    void write_struct(Output& out) const;
    void write_text_helpers(Output& out) const;
    void write_text_reader(Output& out) const;
    void write_number_reader(Output& out) const;

    const Schema& schema_;
    Variables variables_;
    Variables members_;  // the parts of a date share its member
};

}  // namespace id3
