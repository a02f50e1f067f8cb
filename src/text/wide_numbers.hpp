// The arithmetic types that the standard does not promise. Only this file names them, so a port changes them
// here.
#pragma once

#include <limits>

namespace id3 {

__extension__ using Int128 = __int128;
__extension__ using UInt128 = unsigned __int128;

// For squares and products of doubles, which a double may not hold, and for long sums.
using WideFloat = long double;

static_assert(std::numeric_limits<WideFloat>::digits >= 64 &&
                  std::numeric_limits<WideFloat>::max_exponent >= 16'384,
              "WideFloat needs at least the range and the precision of x86's 80-bit numbers");

}  // namespace id3
