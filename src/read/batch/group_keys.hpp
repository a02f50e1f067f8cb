// Reads a column whose values tell which rows belong together.
#pragma once

#include "read/batch/source.hpp"

namespace id3 {

// Adds a key for each row. A missing cell has no group.
void append_group_keys(const BatchColumn& column, const MissingMarkers& missing, Buffer<GroupKey>& keys);

// False if its type rules that out, or if its name does not say so and its first cells show amounts or prose.
// That spares the reading of most columns.
bool could_hold_identifiers(const SourceSchema& source, std::size_t position);

}  // namespace id3
