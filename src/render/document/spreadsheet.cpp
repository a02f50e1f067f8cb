#include "render/document/spreadsheet.hpp"

#include "text/csv.hpp"
#include "text/number.hpp"

namespace id3::doc {
namespace {

std::string spreadsheet_cell(const Cell& cell) {
    if (cell.value) return format_number(*cell.value);
    return written_cell(never_a_formula(on_one_line(cell.text)), ',');
}

}  // namespace

void write_csv(Output& out, const Table& table) {
    const std::size_t columns = table.columns();
    const auto write_row = [&](const auto& cells) {
        for (std::size_t i = 0; i < columns; ++i)
            out.print("{}{}", i < cells.size() ? spreadsheet_cell(cells[i]) : "",
                      i + 1 < columns ? ',' : '\n');
    };
    write_row(table.headings);
    for (const Row& row : table.rows) write_row(row.cells);
}

}  // namespace id3::doc
