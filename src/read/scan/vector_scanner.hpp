// The scanner's fast path: 64 bytes at a time, with the best instructions that this processor has.
#pragma once

#include "read/scan/scanner.hpp"

namespace id3 {

// Gives up, with false, at a quote that is not where RFC 4180 puts it: only the plain scanner reads those.
bool scan_with_vectors(std::string_view text, char separator, Fields& fields);

}  // namespace id3
