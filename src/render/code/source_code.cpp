#include "render/code/source_code.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "table/date_parts.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

constexpr std::size_t longest_name = 48;  // C99 promises only 63 significant characters

bool is_between(char letter, char first, char last) {
    return letter >= first && letter <= last;
}

std::string snake_case(std::string_view name) {
    std::string words;
    bool word_ended = false;
    char previous = ' ';
    for (const char letter : name.substr(0, longest_name)) {
        const bool capital = is_between(letter, 'A', 'Z');
        if (capital || is_between(letter, 'a', 'z') || is_between(letter, '0', '9')) {
            if (!words.empty() && (word_ended || (capital && is_between(previous, 'a', 'z')))) words += '_';
            words += capital ? static_cast<char>(letter - 'A' + 'a') : letter;
            word_ended = false;
        } else {
            word_ended = true;
        }
        previous = letter;
    }
    return words.substr(0, longest_name);
}

}  // namespace

Variables name_variables(const Schema& schema, std::span<const ColumnId> columns, std::string_view reserved) {
    const std::string reserved_words = fmt::format(" {} ", reserved);
    std::set<std::string> taken;
    Variables variables;
    for (const ColumnId column : columns) {
        const ColumnInfo& info = schema.columns[column];
        std::string name =
            snake_case(info.is_date_part() ? fmt::format("{} {}", info.name, name_of(info.date.value().part))
                                           : info.name);
        if (name.empty()) name = std::to_string(column + 1);
        if (is_between(name.front(), '0', '9')) name.insert(0, "column_");
        if (reserved_words.find(fmt::format(" {} ", name)) != std::string::npos) name += '_';
        while (!taken.insert(name).second)
            name += fmt::format("{}{}", name.ends_with('_') ? "" : "_", column + 1);
        variables.emplace(column, std::move(name));
    }
    return variables;
}

bool reads_kind(const Schema& schema, const Variables& variables, CellKind kind) {
    return std::ranges::any_of(variables, [&](const auto& variable) {
        const ColumnInfo& info = schema.columns[variable.first];
        if (info.date) return kind == CellKind::date;
        return kind == (info.is_numeric() ? CellKind::number : CellKind::text);
    });
}

bool has_categories(const Schema& schema, const Variables& variables) {
    return std::ranges::any_of(
        variables, [&](const auto& variable) { return !schema.columns[variable.first].is_numeric(); });
}

bool holds_percentages(const ColumnInfo& column) {
    return std::ranges::any_of(column.notation.units, [](const std::string& unit) {
        return case_and_width_folded(trimmed(unit)) == "%";
    });
}

std::string double_literal(double value) {
    const std::string digits = format_number(value);
    return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
}

}  // namespace id3
