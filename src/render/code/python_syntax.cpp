#include "render/code/python_syntax.hpp"

#include <fmt/ranges.h>

#include "render/words/wording.hpp"

namespace id3 {
namespace {

constexpr std::string_view reserved_in_python =
    "and as assert async await break class continue def del elif else except finally for from global if "
    "import in is lambda nonlocal not or pass raise return try while with yield "
    // What the exported code itself names
    "cells math row";

}  // namespace

std::string python_string(std::string_view text) {
    return double_quoted(text);  // whose escapes are all Python's too
}

PythonRow::PythonRow(const Schema& schema, std::span<const ColumnId> columns)
    : schema_(schema), variables_(name_variables(schema, columns, reserved_in_python)) {}

void PythonRow::write_declarations(Output& out) const {
    out.write("from __future__ import annotations\n\n");
    if (!variables_.empty()) out.write("import math\n");
    out.write("from typing import Any\n\n\n");
    if (has_kind(schema_, variables_, ColumnKind::categorical)) write_text_reader(out);
    if (has_kind(schema_, variables_, ColumnKind::numeric)) write_number_reader(out);
}

void PythonRow::begin_predict(Output& out) const {
    out.print(R"(def predict(row: dict[str, Any]) -> {}:
    """Takes cells by column name. A cell that is absent, None or NaN is missing."""
)",
              schema_.target.is_numeric() ? "float" : "str");
    for (const auto& [column, name] : variables_) {
        const ColumnInfo& info = schema_.columns[column];
        out.print("    {} = _{}(row.get({}))\n", name, info.is_numeric() ? "number" : "text",
                  python_string(info.name));
    }
    if (!variables_.empty()) out.write("\n");
}

void PythonRow::write_text_reader(Output& out) const {
    std::vector<std::string> markers;
    for (const std::string& marker : schema_.missing.spellings()) markers.push_back(python_string(marker));
    out.print(R"(def _text(cell: Any) -> str | None:
    if cell is None or (isinstance(cell, float) and math.isnan(cell)):
        return None
    return None if str(cell) in {{{}}} else str(cell)


)",
              fmt::join(markers, ", "));
}

void PythonRow::write_number_reader(Output& out) const {
    std::string is_filled = "math.isfinite(number)";
    for (const double marker : schema_.missing.numbers())
        is_filled += " and number != " + double_literal(marker);
    out.print(R"(def _number(cell: Any) -> float:
    try:
        number = float(cell)
    except (TypeError, ValueError):
        return math.nan
    return number if {} else math.nan


)",
              is_filled);
}

}  // namespace id3
