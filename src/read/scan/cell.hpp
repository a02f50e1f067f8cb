// One cell, from its written form to its value.
#pragma once

#include <string>
#include <string_view>

#include "table/notation.hpp"

namespace id3 {

// Without the spaces and quotes around it. Enough for a number, and it copies nothing.
std::string_view bare_cell(std::string_view written);

// A quick test for the usual cell, whose first byte is also its value's: no space, quote or non-ASCII letter.
inline bool starts_plainly(std::string_view written) {
    return !written.empty() && written.front() > '"' && written.front() <= '~';
}

// The value: bare, with doubled quotes undone, line breaks as LF and accents composed.
std::string cell_value(std::string_view written);

// Adds the cell's padding to the notation.
void note_padding(std::string_view written, Notation& notation);

// Adds the cell to the notation's variants, if another reader of CSV would not arrive at its `value`.
void note_variant(std::string_view written, std::string_view value, Notation& notation);

}  // namespace id3
