// Text whose columns are lined up with spaces or tabs, as in the UCI .data files.
#pragma once

#include <string>
#include <string_view>

namespace id3 {

// Appends the line with one space between its fields, and none around them. Quotes work as in CSV.
// Returns the number of fields.
std::size_t append_aligned_line(std::string_view line, std::string& csv);

}  // namespace id3
