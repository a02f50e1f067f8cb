#include "render/code/python_row.hpp"

#include <fmt/ranges.h>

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
    if (column.date && column.date->order)
        options += fmt::format(R"(, order="{}")", name_in(date_order_names, *column.date->order));
    if (notation.has_invalid_cells) options += ", strays=True";
    return options;
}

// It reads the spellings of text/date.cpp, and must change with them.
constexpr std::string_view python_date_parser =
    R"py(_WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
_MONTHS = "January February March April May June July August September October November December".split()
_MONTH_NUMBERS = {name[:size].lower(): i + 1 for i, name in enumerate(_MONTHS) for size in (3, 9)}
_MONTH_NUMBERS["sept"] = 9
_DATE = re.compile(
    "(?:(?:" + "|".join(f"{name}|{name[:3]}" for name in _WEEKDAYS) + "), )?"
    r"(?:(\d{8})|([a-z]+|\d+(?!\d))([-/., ]{0,2})([a-z]+|\d+(?!\d))([-/., ]{0,2})(\d+))"
    r"(?:(?:,? |T) *(\d\d?)(?::(\d\d?)(?::(\d\d?)(?:[.,]\d*)?)?|(\d\d)(\d\d))?[ \u202f]*([ap]m)?"
    r"(?: *UTC)?(?: *GMT)?(?: *(?:Z|[-+]\d\d(?::?[0-5]\d)?))?)?",
    re.ASCII | re.IGNORECASE,
)


def _day(fields: list[str], gaps: str, order: str) -> tuple[int, int, int]:
    """The year, month and day. The fields' widths tell which is which, with M for a word."""
    shape = "".join(str(max(len(field), 2)) if field.isdigit() else "M" for field in fields)
    has_sound_dots = gaps == ".." and ("4" in shape or len("".join(fields)) == 6)
    if "M" not in shape and gaps not in ("--", "//") and not has_sound_dots:
        raise ValueError(gaps)
    roles = {"422": "ymd", "4M2": "ymd", "2M4": "dmy", "2M2": "dmy", "M24": "mdy", "224": order, "222": order}[shape]
    year, month, day = (fields[roles.index(role)] for role in "ymd")
    if len(year) == 1:
        raise ValueError(year)
    century = 0 if len(year) == 4 else 2000 if year < "69" else 1900
    return century + int(year), int(month) if month.isdigit() else _MONTH_NUMBERS[month.lower()], int(day)


@functools.lru_cache(maxsize=1024)
def _clock_time(text: str, order: str) -> datetime.datetime | None:
    """As written, without a second's fraction or a zone. The order is "dmy" or "mdy"."""
    found = _DATE.fullmatch(text)
    if not found:
        return None
    compact, first, gap, middle, next_gap, last, hour, minute, second, run_minute, run_second, half = found.groups("")
    hours, minute, second = int(hour or 0), minute or run_minute, second or run_second
    if not (1 <= hours <= 12 if half else minute or not hour):
        return None
    if half:
        hours = hours % 12 + (12 if half.lower() == "pm" else 0)
    fields = [compact[:4], compact[4:6], compact[6:]] if compact else [first, middle, last]
    try:
        day = _day(fields, "--" if compact else gap + next_gap, order)
        return datetime.datetime(*day, hours, int(minute or 0), int(second or 0))
    except (KeyError, ValueError):
        return None


def _days(text: str, order: str = "dmy") -> float:
    """Since 1970-01-01."""
    time = _clock_time(text, order)
    return (time - datetime.datetime(1970, 1, 1)).total_seconds() / 86400 if time else math.nan


)py";

// Writes `_date(cells, column, part)`, which needs `_text`, `_check_unread` and the modules datetime and re.
void write_python_date_reader(Output& out, const MissingMarkers& missing) {
    std::string marker_tests;
    for (const double marker : missing.moments())
        marker_tests += fmt::format(" or _days(text, order) == {}", python_moment(marker));
    out.write(python_date_parser);
    out.print(
        R"py(def _date(cells: dict[str, Any], column: str, part: str, order: str = "", strays: bool = False) -> Any:
    """The options say how training's cells were written."""
    text = _text(cells.get(column)) or ""
    if not order:
        day_first, month_first = _clock_time(text, "dmy"), _clock_time(text, "mdy")
        if day_first and month_first and day_first != month_first:
            raise ValueError(f"{{text!r}} in {{column!r}} could have the day or the month first; write it as 2024-03-01")
        order = "dmy" if day_first else "mdy"
    time = _clock_time(text, order)
    if not time:
        _check_unread(column, text, "date", strays)
    if not time{}:
        return None if part in ("weekday", "month") else math.nan
    if part == "moment":
        return _days(text, order)
    return {{"weekday": _WEEKDAYS[time.weekday()][:3], "month": _MONTHS[time.month - 1][:3], "hour": time.hour}}[part]


)py",
        marker_tests);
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
    if (reads_kind(schema_, variables_, CellKind::text))
        out.print(python_reading::category, boolean_entries().empty() ? "" : python_reading::boolean_lookup);
    if (reads_dates || reads_numbers) out.write(python_reading::unread_cell);
    if (reads_numbers) write_number_reader(out);
    if (reads_dates) write_python_date_reader(out, schema_.missing);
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
    if (reads_kind(schema_, variables_, CellKind::number))
        out.print("_UNITS = \"|\".join(map(re.escape, \"{}\".split()))\n", fmt::join(amount_units, " "));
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
    out.print(python_reading::number, is_filled);
}

std::string python_moment(double moment) {
    return fmt::format(R"(_days("{}"))", format_in_full(moment));
}

}  // namespace id3
