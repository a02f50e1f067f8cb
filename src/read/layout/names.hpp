// Gives each column a name of its own.
#pragma once

#include <span>

#include "read/columns/preview.hpp"

namespace id3 {

// c1, c2…
std::string placeholder_name(std::size_t column);

// An empty cell gets a placeholder, and a repeat gets a number.
std::vector<HeaderCell> uniquely_named(std::span<const std::string> cells);

}  // namespace id3
