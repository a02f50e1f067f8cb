// Draws rows at random, whatever their groups and times. The seed alone decides which.
#pragma once

#include <cstdint>
#include <random>

#include "table/selection.hpp"

namespace id3 {

// Draws `wanted[class]` rows of each class, copy by copy, in time that does not grow with the copies.
Selection draw_rows(const Selection& selection, std::vector<std::size_t> wanted, std::uint64_t seed);

// Draws about `wanted` rows, with every class in proportion.
Selection draw_in_proportion(const Selection& selection, std::size_t wanted, std::uint64_t seed);

// How many of so many trials succeed, at a chance of 1 / `one_in` each. The time does not grow with them.
std::size_t draw_binomial(std::size_t trials, std::size_t one_in, std::mt19937_64& random);

// 0, 1, 2… in a random order.
Buffer<RowId> shuffled(std::size_t count, std::uint64_t seed);

}  // namespace id3
