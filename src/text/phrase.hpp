// Pieces of English for messages and reports.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace id3 {

// 1,234
std::string with_commas(std::size_t number);

// "1 row", "1,234 rows", "2 classes"
std::string count_of(std::size_t number, std::string_view noun);

// 0.793 as "79.3%". Only none is "0.0%", and only all "100.0%": beside them are "<0.1%" and ">99.9%".
std::string percent(double share);

// In as few digits as keep it apart from none and from all: "69%", "2.1%", "<0.1%"
std::string short_percent(double share);

// A score such as AUC or R², which likewise is kept apart from 0 and from 1: "0.793", ">0.999"
std::string shown_score(double score, int decimals = 3);

// Printable, and with an ellipsis in place of what is beyond so many columns.
std::string cut_short(std::string_view text, std::size_t columns);

// A user's text inside a message: in quotes, printable, and cut short if long.
std::string in_quotes(std::string_view text);

// "a, b, c and 4 more"
std::string list_of(std::span<const std::string> items, std::size_t most = 6);

// The same, with each item in quotes.
std::string quoted_list(std::span<const std::string> items, std::size_t most = 6);

// `; did you mean "Wind"?` if one of `known` is close to `typed`, and otherwise nothing.
std::string did_you_mean(std::string_view typed, std::span<const std::string> known);

// What errno says.
std::string system_reason();

// The name that equals `wanted`, or else the only one that does when letter case is ignored.
std::optional<std::size_t> find_name(std::span<const std::string> names, std::string_view wanted);

// For find_name's failure: suggests a near name, or lists them.
std::string name_hint(std::span<const std::string> names, std::string_view wanted);

}  // namespace id3
