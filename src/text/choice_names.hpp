// What the command line, the reports and the model file call each choice.
#pragma once

#include <array>
#include <id3/options.hpp>
#include <string_view>

namespace id3 {

// Each is in the order of its enum.
constexpr std::array<std::string_view, 3> criterion_names{"gain", "gain-ratio", "gini"};
constexpr std::array<std::string_view, 2> splits_names{"multiway", "binary"};
constexpr std::array<std::string_view, 4> pruning_names{"none", "reduced-error", "pessimistic",
                                                        "cost-complexity"};
constexpr std::array<std::string_view, 3> leaves_names{"class", "mean", "linear"};
constexpr std::array<std::string_view, 11> format_names{"rules",  "tree", "dot",      "svg", "sql", "c",
                                                        "python", "html", "markdown", "csv", "json"};
constexpr std::array<std::string_view, 2> date_order_names{"dmy", "mdy"};
constexpr std::array<std::string_view, 2> dialect_names{"standard", "spark"};

template <typename Enum, std::size_t Size>
constexpr std::string_view name_in(const std::array<std::string_view, Size>& names, Enum choice) {
    return names.at(static_cast<std::size_t>(choice));
}

}  // namespace id3
