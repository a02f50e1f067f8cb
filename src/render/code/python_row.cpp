#include "render/code/python_row.hpp"

#include <fmt/ranges.h>

#include "render/code/python_dates.hpp"
#include "render/code/python_reading.hpp"
#include "render/code/spellings.hpp"
#include "render/words/wording.hpp"
#include "table/date_parts.hpp"
#include "text/date.hpp"
#include "text/option.hpp"

namespace id3 {
namespace {

constexpr std::string_view reserved_in_python =
    "and as assert async await break class continue def del elif else except finally for from global if "
    "import in is lambda nonlocal not or pass raise return try while with yield "
    // What the exported code itself names
    "cells math row";

constexpr std::size_t python_line_width = 100;

// `frozenset({"a", "b"})`, over several lines if that would be long. `margin` is that of its first line.
std::string python_set(std::span<const std::string> texts, std::string_view margin) {
    if (texts.empty()) return "frozenset()";
    std::vector<std::string> lines(1);
    for (const std::string& text : texts) {
        const std::string item = python_string(text) + ",";
        if (!lines.back().empty() && margin.size() + lines.back().size() + item.size() > python_line_width)
            lines.emplace_back();
        lines.back() += (lines.back().empty() ? "" : " ") + item;
    }
    if (std::string& line = lines.front(); lines.size() == 1 && line.size() < python_line_width / 2) {
        line.pop_back();
        return fmt::format("frozenset({{{}}})", line);
    }
    const std::string new_line = fmt::format("\n{}    ", margin);
    return fmt::format("frozenset({{{}{}\n{}}})", new_line, fmt::join(lines, new_line), margin);
}

// The keyword arguments of `_number` or `_date` for a column of the file.
std::string reading_options(const ColumnInfo& column) {
    const Notation& notation = column.notation;
    std::string options;
    if (notation.mark == DecimalMark::comma) options += R"(, mark=",")";
    if (notation.separators.contains(".")) options += ", point_groups=True";
    std::set<std::string> units;
    for (const std::string& unit : notation.units) units.insert(python_string(usual_name_of(unit)));
    if (!units.empty()) options += fmt::format(", units=({},)", fmt::join(units, ", "));
    if (notation.scale == NumberScale::fractions) options += R"(, scale="fractions")";
    if (notation.scale == NumberScale::percentages) options += R"(, scale="percentages")";
    if (!column.missing_codes.empty())
        options += fmt::format(", codes=({},)", fmt::join(column.missing_codes, ", "));

    const DateConvention convention = column.date.value_or(DateScale()).convention;
    if (convention.order)
        options += fmt::format(R"(, order="{}")", name_in(date_order_names, *convention.order));
    std::vector<std::string> formats;
    std::ranges::transform(convention.formats, std::back_inserter(formats), python_string);
    if (!formats.empty()) options += fmt::format(", formats=({},)", fmt::join(formats, ", "));
    if (convention.first_year != usual_first_year)
        options += fmt::format(", first_year={}", convention.first_year);
    if (convention.utc_offset) options += fmt::format(", utc_offset={}", *convention.utc_offset);
    if (notation.has_invalid_cells) options += ", strays=True";
    return options;
}

}  // namespace

std::string python_string(std::string_view text) {
    return double_quoted(text);  // whose escapes are all Python's too
}

PythonRow::PythonRow(const Schema& schema, std::span<const ColumnId> columns)
    : schema_(schema), variables_(name_variables(schema, columns, reserved_in_python)) {}

void PythonRow::write_declarations(Output& out) const {
    out.write("from __future__ import annotations\n\n");
    if (variables_.empty()) return out.print("from typing import Any\n\n\n{}", python_reading::row_check);

    const bool reads_dates = reads_kind(schema_, variables_, CellKind::date);
    const bool reads_numbers = reads_kind(schema_, variables_, CellKind::number);
    out.print(python_reading::imports, reads_dates ? "import datetime\n" : "",
              reads_dates || reads_numbers ? "import re\n" : "");
    write_tables(out);
    out.print("\n\n{}{}", python_reading::row_check, python_reading::cells);
    if (reads_kind(schema_, variables_, CellKind::text)) {
        if (!schema_.is_basic()) out.write(python_reading::loose_fold);
        out.print(python_reading::category, boolean_entries().empty() ? "" : python_reading::boolean_lookup,
                  schema_.is_basic() ? "" : ", _fold_loosely");
    }
    if (reads_dates || reads_numbers) out.write(python_reading::unread_cell);
    if (reads_numbers) write_number_reader(out);
    if (reads_dates) write_python_date_reader(out, schema_);
}

void PythonRow::begin_function(Output& out, std::string_view head) const {
    out.write(head);
    if (variables_.empty()) return out.write("    _check_row(row)\n");

    out.write("    cells = _cells(row)\n");
    for (const auto& [column, name] : variables_) {
        const ColumnInfo& info = schema_.columns[column];
        const std::string_view reader = info.is_numeric() ? "number" : "category";
        const ColumnInfo& source = schema_.columns[schema_.source_of(column)];
        out.print("    {} = _{}(cells, {}{}{})\n", name, info.date ? "date" : reader,
                  python_string(info.name),
                  info.date ? fmt::format(", \"{}\"", name_of(info.date->part)) : "",
                  source.is_numeric() ? reading_options(source) : "");
    }
    out.write("\n");
}

void PythonRow::write_tables(Output& out) const {
    out.print("_COLUMNS = {}\n", python_set(schema_.column_names(), ""));
    out.print("_MISSING = {}\n", python_set(schema_.missing.spellings(), ""));
    if (reads_kind(schema_, variables_, CellKind::number)) {
        out.print("_UNITS = \"|\".join(map(re.escape, \"{}\".split()))\n", fmt::join(amount_units, " "));
        std::vector<std::string> synonyms;
        for (const std::string_view unit : amount_units) {
            if (usual_name_of(unit) != unit)
                synonyms.push_back(fmt::format(R"("{}": "{}")", unit, usual_name_of(unit)));
        }
        if (!schema_.is_basic()) out.print("_SAME_UNITS = {{{}}}\n", fmt::join(synonyms, ", "));
    }
    if (!reads_kind(schema_, variables_, CellKind::text)) return;

    out.write("_VALUES: dict[str, frozenset[str]] = {\n");
    for (const auto& variable : variables_) {
        const ColumnInfo& info = schema_.columns[variable.first];
        if (!info.is_numeric() && !info.date)
            out.print("    {}: {},\n", python_string(info.name), python_set(info.values, "    "));
    }
    out.write("}\n");
    if (const std::string entries = boolean_entries(); !entries.empty())
        out.print("# The value that a real boolean stands for.\n_BOOLEANS = {{\n{}}}\n", entries);
}

// By the boolean's text, which is the same for NumPy's, and is not that of the number 1.
std::string PythonRow::boolean_entries() const {
    std::string entries;
    for (const auto& variable : variables_) {
        const ColumnInfo& info = schema_.columns[variable.first];
        for (const bool truth : {true, false}) {
            const std::vector<std::string> spellings = spellings_of(truth, info);
            if (spellings.empty()) continue;
            entries += fmt::format("    ({}, \"{}\"): {},\n", python_string(info.name),
                                   truth ? "True" : "False", python_string(spellings.front()));
        }
    }
    return entries;
}

void PythonRow::write_number_reader(Output& out) const {
    std::string is_filled = "math.isfinite(number)";
    for (const double marker : schema_.missing.numbers())
        is_filled += " and number != " + double_literal(marker);
    out.write(python_reading::amount);
    if (!schema_.is_basic()) out.write(python_reading::quantity);
    out.print(python_reading::number, is_filled,
              schema_.is_basic() ? "_amount(text, each)" : "_quantity(text, each, units)");
}

}  // namespace id3
