// What a real boolean stands for in a column that training read as text.
#pragma once

#include <string>
#include <vector>

#include "table/schema.hpp"

namespace id3 {

// The column's values that mean `truth`, such as True or yes. A boolean counts as the first. Empty if
// the column only happens to hold such a word, as one of M and F does.
std::vector<std::string> spellings_of(bool truth, const ColumnInfo& column);

}  // namespace id3
