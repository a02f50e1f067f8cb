// From raw columns to a Dataset: checks the target, leaves out what cannot help, and types the rest.
#pragma once

#include "read/columns/column_choice.hpp"
#include "text/feedback.hpp"

namespace id3 {

// Whether the table must be read again, for regression. If so, it says why in a note.
bool turns_to_numbers(const Preview& preview, const ColumnChoice& choice, const RawTable& table,
                      const Feedback& feedback);

Dataset assemble_dataset(const Preview& preview, const ColumnChoice& choice, RawTable table,
                         const MissingMarkers& missing, const Feedback& feedback);

}  // namespace id3
