#include "render/code/c_syntax.hpp"

#include <algorithm>

#include "render/code/c_dates.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

constexpr std::string_view reserved_in_c =
    // The keywords of C and C++
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t "
    "class co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue "
    "contract_assert decltype default delete do double dynamic_cast else enum explicit export extern false "
    "float for friend goto if inline int long mutable namespace new noexcept not not_eq nullptr operator or "
    "or_eq private protected public register reinterpret_cast requires restrict return short signed sizeof "
    "static static_assert static_cast struct switch template this thread_local throw true try typedef typeid "
    "typename typeof typeof_unqual union unsigned using virtual void volatile wchar_t while xor xor_eq "
    // Macros and globals of compilers and standard headers
    "complex errno i386 imaginary linux math_errhandling mips noreturn signgam sparc stderr stdin stdout sun "
    "unix "
    // What the exported code itself names
    "cells classes id3_row is isnan position read_number read_text row run steps values";

constexpr std::size_t longest_c99_string = 4095;

constexpr std::string_view c_text_comparison = R"(#define MISSING ""

static int is(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

)";

std::string_view type_of(const ColumnInfo& column) {
    return column.is_numeric() ? "double " : "const char *";
}

}  // namespace

std::string c_string(std::string_view text) {
    const bool readable = printable(text) == text;
    std::string quoted = "\"";
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        const bool could_start_trigraph = letter == '?' && quoted.back() == '?';
        if (letter == '"' || letter == '\\' || could_start_trigraph) {
            quoted += {'\\', letter};
        } else if (letter == '\n') {
            quoted += "\\n";
        } else if (!readable && (byte < ' ' || byte > '~')) {
            quoted += fmt::format("\\{:03o}", byte);  // a hexadecimal escape would swallow digits after it
        } else {
            quoted += letter;
        }
    }
    return quoted + '"';
}

CRow::CRow(const Schema& schema, std::span<const ColumnId> columns)
    : schema_(schema),
      variables_(name_variables(schema, columns, reserved_in_c)),
      members_(name_variables(schema, schema.sources_of(columns), reserved_in_c)) {}

void CRow::write_declarations(Output& out) const {
    out.write("#include <math.h>\n#include <string.h>\n\n");
    if (has_overlong_string()) out.write("#pragma GCC diagnostic ignored \"-Woverlength-strings\"\n\n");
    write_struct(out);
}

void CRow::write_readers(Output& out) const {
    if (has_categories(schema_, variables_)) out.write(c_text_comparison);
    if (reads_kind(schema_, variables_, CellKind::text)) write_text_reader(out);
    if (reads_kind(schema_, variables_, CellKind::number)) write_number_reader(out);
    if (reads_kind(schema_, variables_, CellKind::date)) write_c_date_reader(out, schema_.missing);
}

void CRow::begin_function(Output& out, std::string_view head) const {
    out.print("{} {{\n", head);
    if (variables_.empty()) out.write("    (void)row;\n");
    for (const auto& [column, name] : variables_) {
        const ColumnInfo& info = schema_.columns[column];
        const std::string& member = members_.at(schema_.source_of(column));
        out.print("    {}{} = {};\n", type_of(info), name,
                  info.date ? c_date_cell(info.date->part, member)
                            : fmt::format("read_{}(row->{})", info.is_numeric() ? "number" : "text", member));
    }
    out.write("\n");
}

bool CRow::has_overlong_string() const {
    const auto any_overlong = [](const std::vector<std::string>& texts) {
        return std::ranges::any_of(texts, [](const auto& text) { return text.size() > longest_c99_string; });
    };
    return any_overlong(schema_.target.values) || any_overlong(schema_.missing.spellings()) ||
           std::ranges::any_of(schema_.columns, any_overlong, &ColumnInfo::values);
}

void CRow::write_struct(Output& out) const {
    out.write(
        "// Strings are UTF-8. A missing string is NULL, and a missing number is NAN.\nstruct id3_row {\n");
    if (variables_.empty()) out.write("    char unused;  // the model reads no column\n");
    for (const auto& [column, name] : members_) {
        const ColumnInfo& info = schema_.columns[column];
        std::string remark = info.name == name ? "" : " " + c_string(info.name);
        if (info.date) remark += " as 2024-03-01 or 2024-03-01 14:05:00";
        out.print("    {}{};{}{}\n", info.date ? "const char *" : type_of(info), name,
                  remark.empty() ? "" : "  //", remark);
    }
    out.write("};\n\n");
}

void CRow::write_text_reader(Output& out) const {
    std::string is_missing = "!cell";
    for (const std::string& marker : schema_.missing.spellings()) {
        if (!marker.empty()) is_missing += fmt::format(" || is(cell, {})", c_string(marker));
    }
    out.print(R"(static const char *read_text(const char *cell) {{
    return {} ? MISSING : cell;
}}

)",
              is_missing);
}

void CRow::write_number_reader(Output& out) const {
    std::string is_filled = "isfinite(cell)";
    for (const double marker : schema_.missing.numbers())
        is_filled += " && cell != " + double_literal(marker);
    out.print("static double read_number(double cell) {{\n    return {} ? cell : (double)NAN;\n}}\n\n",
              is_filled);
}

}  // namespace id3
