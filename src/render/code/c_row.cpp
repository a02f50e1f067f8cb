#include "render/code/c_row.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "render/code/c_dates.hpp"
#include "render/code/spellings.hpp"
#include "table/date_parts.hpp"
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

std::string in_octal(std::string_view text) {
    std::string escaped;
    for (const char byte : text) escaped += fmt::format("\\{:03o}", static_cast<unsigned char>(byte));
    return escaped;
}

// No column's variable has a capital.
std::string table_of_spellings(std::string_view variable) {
    return fmt::format("ID3_SPELLINGS_{}", variable);
}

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
            quoted += in_octal({&letter, 1});  // a hexadecimal escape would swallow digits after it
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
    const bool reads_text = reads_kind(schema_, variables_, CellKind::text);
    const bool reads_dates = reads_kind(schema_, variables_, CellKind::date);
    if (reads_text || reads_dates) write_text_helpers(out);
    if (reads_text) write_text_reader(out);
    if (reads_kind(schema_, variables_, CellKind::number)) write_number_reader(out);
    if (reads_dates) write_c_date_reader(out, schema_);
}

void CRow::begin_function(Output& out, const CFunction& function) const {
    out.print("{} {{\n", function.head);
    if (variables_.empty()) out.write("    (void)row;\n");
    for (const auto& [column, member] : members_) {
        const ColumnInfo& info = schema_.columns[column];
        if (!info.date) continue;
        out.print(
            "    static const struct id3_convention AS_{0} = {1};\n"
            "    const struct id3_date DATE_{0} = ID3_DATE(row->{0}, &AS_{0});\n"
            "    if (DATE_{0}.is_unreadable) return {2};\n",
            member, c_convention(info), function.if_unreadable);
    }
    for (const auto& [column, name] : variables_) {
        const ColumnInfo& info = schema_.columns[column];
        const std::string& member = members_.at(schema_.source_of(column));
        std::string codes;
        for (const double code : info.missing_codes)
            codes += fmt::format("row->{} == {} ? (double)NAN : ", member, double_literal(code));
        const std::string cell =
            info.date           ? fmt::format("DATE_{}.{}", member, name_of(info.date->part))
            : info.is_numeric() ? fmt::format("{}read_number(row->{})", codes, member)
                                : fmt::format("read_text(row->{}, {})", member, table_of_spellings(name));
        out.print("    {}{} = {};\n", type_of(info), name, cell);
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
    out.write("// Strings are UTF-8. A missing string is NULL, and a missing number is NAN.\n");
    if (reads_kind(schema_, variables_, CellKind::date))
        out.write(
            "// A row with a date that cannot be read gets NULL or NAN for an answer, and the rule -1.\n");
    out.write("struct id3_row {\n");
    if (variables_.empty()) out.write("    char unused;  // the model reads no column\n");
    for (const auto& [column, name] : members_) {
        const ColumnInfo& info = schema_.columns[column];
        std::string remark = info.name == name ? "" : " " + c_string(info.name);
        if (info.date) remark += " as in training, or as 2024-03-01 or 2024-03-01 14:05:00";
        if (holds_percentages(info)) remark += " with 15% as 15";
        out.print("    {}{};{}{}\n", info.date ? "const char *" : type_of(info), name,
                  remark.empty() ? "" : "  //", remark);
    }
    out.write("};\n\n");
}

void CRow::write_text_helpers(Output& out) const {
    std::vector<std::string> markers;
    for (const std::string& marker : schema_.missing.spellings()) markers.push_back(c_string(marker));
    std::vector<std::string> padding;
    for (const std::string_view character : padding_characters) padding.push_back(in_octal(character));
    out.print(R"(// Moves the text past its padding, and returns its size without that.
static size_t ID3_TRIM(const char **text) {{
    static const char *const padding[] = {{"{}", NULL}};
    size_t size = strlen(*text), before = 0;
    while (size != before) {{
        before = size;
        for (const char *const *each = padding; *each; ++each) {{
            const size_t bytes = strlen(*each);
            if (size >= bytes && memcmp(*text + size - bytes, *each, bytes) == 0) size -= bytes;
            if (size < bytes || memcmp(*text, *each, bytes) != 0) continue;
            *text += bytes;
            size -= bytes;
        }}
    }}
    return size;
}}

static char ID3_LOWER(char letter) {{
    return letter >= 'A' && letter <= 'Z' ? (char)(letter - 'A' + 'a') : letter;
}}

static int ID3_IS_MARKER(const char *text, size_t size) {{
    static const char *const markers[] = {{{}, NULL}};
    for (const char *const *each = markers; *each; ++each) {{
        if (strlen(*each) == size && memcmp(*each, text, size) == 0) return 1;
    }}
    return 0;
}}

)",
              fmt::join(padding, "\", \""), fmt::join(markers, ", "));
}

void CRow::write_text_reader(Output& out) const {
    out.write(R"(struct id3_spelling {
    const char *text, *value;
    int in_any_case;
};

)");
    for (const auto& [column, name] : variables_) {
        const ColumnInfo& info = schema_.columns[column];
        if (info.is_numeric() || info.date) continue;
        const std::set<std::string> case_variants = case_variants_of(info, schema_.missing);
        out.print("static const struct id3_spelling {}[] = {{\n", table_of_spellings(name));
        for (const std::string& value : info.values)
            out.print("    {{{0}, {0}, {1:d}}},\n", c_string(value), !case_variants.contains(value));
        for (const auto& [text, value] : aliases_of(info))
            out.print("    {{{}, {}, 0}},\n", c_string(text), c_string(value));
        out.write("    {NULL, NULL, 0},\n};\n\n");
    }
    out.print(
        R"(// The value that the cell stands for, or the cell itself if the model has none.
static const char *read_text(const char *cell, const struct id3_spelling *known) {{
    const char *alike = NULL;  // but for a final period
    if (!cell) return MISSING;
    const size_t size = ID3_TRIM(&cell);
    if (ID3_IS_MARKER(cell, size)) return MISSING;
    for (; known->text; ++known) {{
        const char *const text = known->text;
        size_t i = 0;
        while (i < size && (known->in_any_case ? ID3_LOWER(text[i]) == ID3_LOWER(cell[i]) : text[i] == cell[i])) ++i;
        if (i == size && !text[i]) return known->value;
{}    }}
    return alike ? alike : cell;
}}

)",
        schema_.is_basic()
            ? ""
            : R"(        const int has_period = i == size ? strcmp(text + i, ".") == 0 : i + 1 == size && !text[i] && cell[i] == '.';
        if (has_period && i > 0 && text[i - 1] != '.') alike = known->value;
)");
}

void CRow::write_number_reader(Output& out) const {
    std::string is_filled = "isfinite(cell)";
    for (const double marker : schema_.missing.numbers())
        is_filled += " && cell != " + double_literal(marker);
    out.print("static double read_number(double cell) {{\n    return {} ? cell : (double)NAN;\n}}\n\n",
              is_filled);
}

}  // namespace id3
