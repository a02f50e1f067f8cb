// Finds a model's columns in a file, and settles the decimal mark of each.
#pragma once

#include "read/columns/preview.hpp"
#include "read/known/known_column.hpp"

namespace id3 {

// The model's column or target for each of the file's columns. Null where there is none.
std::vector<const ColumnInfo*> model_columns_of(const Preview& preview, const Schema& schema);

// One for each of `wanted`, which point into `schema`. The result refers to those and to `missing`.
std::vector<KnownColumn> match_columns(const Preview& preview, const Schema& schema,
                                       std::span<const ColumnInfo* const> wanted,
                                       const MissingMarkers& missing, const Feedback& feedback);

}  // namespace id3
