// 32-bit floats, as the decimals that they were made from.
#pragma once

#include <span>

namespace id3 {

// Each number must be a float. It becomes the double nearest to the shortest decimal that gives that float.
// The float nearest to 1.1 lies above it, and would otherwise fail a test of `x <= 1.1` that the same cell
// passes in CSV. Whole numbers stay as they are.
void to_shortest_decimals(std::span<double> floats);

}  // namespace id3
