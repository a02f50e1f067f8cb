// Rows without a target, which serve neither for learning nor for evaluating.
#pragma once

#include "read/columns/preview.hpp"
#include "read/columns/sightings.hpp"
#include "table/dataset.hpp"
#include "text/feedback.hpp"

namespace id3 {

void note_rows_without_target(const Sightings& rows, const Preview& preview, std::size_t target,
                              const Feedback& feedback);

// For a numeric target, whose words and markers show only once it is typed. Throws if no row is left.
void drop_rows_without_number(Cells& cells, const std::string& file_name, std::string_view target,
                              const Feedback& feedback);

}  // namespace id3
