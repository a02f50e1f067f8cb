// Numbers that may not mean what they seem to: 1.250 may be 1250, and 0117 and 117 may be two codes.
#pragma once

#include "read/columns/preview.hpp"
#include "read/columns/raw_column.hpp"
#include "text/feedback.hpp"

namespace id3 {

// Whether the styles of all the column's cells must be noted. Its first rows can rule that out: many
// different numbers, with a clear decimal mark, are a measurement.
bool needs_styles(const Preview& preview, std::size_t position, DecimalMark mark);

void warn_if_grouped(const NumberStyles& styles, DecimalMark mark, const Preview& preview,
                     std::size_t position, const Feedback& feedback);

// Of a column that was read as numbers: whether only its text can tell if it holds codes.
bool could_hold_codes(const RawColumn& column);

// Of a column that was read as text.
void warn_if_codes_merge(const RawColumn& column, DecimalMark mark, const Preview& preview,
                         std::size_t position, const Feedback& feedback);

}  // namespace id3
