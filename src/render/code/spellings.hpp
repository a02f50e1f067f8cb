// The other ways to write a category that `predict` accepts, for the languages that cannot work them out.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "table/schema.hpp"

namespace id3 {

struct Alias {
    std::string text{};
    std::string value{};
};

// The variants that training saw, and the plain ways to write a value that is a number: 1 and 1.0.
std::vector<Alias> aliases_of(const ColumnInfo& column);

// The values and missing markers that differ from another in letter case alone, and so must match exactly.
std::set<std::string> case_variants_of(const ColumnInfo& column, const MissingMarkers& missing);

// The column's values that mean `truth`, such as True or yes. A boolean counts as the first. Empty if
// the column only happens to hold such a word, as one of M and F does.
std::vector<std::string> spellings_of(bool truth, const ColumnInfo& column);

}  // namespace id3
