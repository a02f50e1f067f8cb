// One row to ask a model about.
#pragma once

#include <chrono>
#include <concepts>
#include <map>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>

namespace id3 {

/// Text is read as a cell of the training file was, so "2.125" is 2125 if that file had decimal commas. A
/// number is taken as it is, and NaN is a missing value. A boolean is the category true or false, or else 1
/// or 0. A time point is a clock time, to the second; one of the system clock gives the time in UTC.
struct RowCell {
    RowCell() = default;

    template <std::convertible_to<std::string_view> Text>
    RowCell(const Text& text) : value(std::string(std::string_view(text))) {}

    template <typename Number>
    requires(std::is_arithmetic_v<Number> && !std::same_as<Number, char> && !std::same_as<Number, bool>)
        RowCell(Number number)
        : value(static_cast<double>(number)) {}
    template <std::same_as<bool> Boolean>
    RowCell(Boolean flag) : value(flag) {}
    template <typename Clock, typename Duration>
    requires(std::same_as<Clock, std::chrono::system_clock> || std::same_as<Clock, std::chrono::local_t>)
        RowCell(std::chrono::time_point<Clock, Duration> time)
        : value(std::chrono::sys_seconds(std::chrono::floor<std::chrono::seconds>(time.time_since_epoch()))) {
    }
    RowCell(std::chrono::year_month_day day) : RowCell(std::chrono::sys_days(day)) {}

    std::variant<std::string, double, bool, std::chrono::sys_seconds> value{};

    bool operator==(const RowCell&) const = default;
};

/// Cells by column name, as in {{"city", "Lyon"}, {"area", 52.5}}.
struct Row : std::map<std::string, RowCell> {
    using map::map;

    template <std::convertible_to<RowCell> Cell>
    Row(const std::map<std::string, Cell>& cells) : map(cells.begin(), cells.end()) {}
};

}  // namespace id3
