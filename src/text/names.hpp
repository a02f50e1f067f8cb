// Finds a name as a person typed it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace id3 {

// The name that equals `wanted`, or else the only one that does when letter case is ignored.
std::optional<std::size_t> find_name(std::span<const std::string> names, std::string_view wanted);

// For find_name's failure: suggests a near name, or lists them.
std::string name_hint(std::span<const std::string> names, std::string_view wanted);

}  // namespace id3
