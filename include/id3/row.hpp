// One row to ask a model about.
#pragma once

#include <concepts>
#include <map>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>

namespace id3 {

/// Text is read as a cell of the training file was, so "2.125" is 2125 if that file had decimal commas. A
/// number is taken as it is, and NaN is a missing value.
struct RowCell {
    RowCell() = default;

    template <std::convertible_to<std::string_view> Text>
    RowCell(const Text& text) : value(std::string(std::string_view(text))) {}

    template <typename Number>
    requires(std::is_arithmetic_v<Number> && !std::same_as<Number, char>) RowCell(Number number)
        : value(static_cast<double>(number)) {}

    std::variant<std::string, double> value{};

    bool operator==(const RowCell&) const = default;
};

/// Cells by column name, as in {{"city", "Lyon"}, {"area", 52.5}}. A column that is left out is missing.
struct Row : std::map<std::string, RowCell> {
    using map::map;

    template <std::convertible_to<RowCell> Cell>
    Row(const std::map<std::string, Cell>& cells) : map(cells.begin(), cells.end()) {}
};

}  // namespace id3
