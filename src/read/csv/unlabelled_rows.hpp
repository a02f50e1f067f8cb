// Rows without a target, which serve neither for learning nor for evaluating.
#pragma once

#include "read/csv/records.hpp"

namespace id3 {

// Removes the rows that have no target, and counts them.
Sightings drop_rows_without(Records& records, std::size_t target, const MissingMarkers& missing);

void note_rows_without_target(const Sightings& rows, const Layout& layout, std::size_t target,
                              const Feedback& feedback);

}  // namespace id3
