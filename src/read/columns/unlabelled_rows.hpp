// Rows without a target, which serve neither for learning nor for evaluating.
#pragma once

#include "read/columns/preview.hpp"
#include "read/columns/sightings.hpp"
#include "text/feedback.hpp"

namespace id3 {

void note_rows_without_target(const Sightings& rows, const Preview& preview, std::size_t target,
                              const Feedback& feedback);

}  // namespace id3
