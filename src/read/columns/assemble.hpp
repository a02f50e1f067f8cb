// From raw columns to a Dataset: checks the target, leaves out what cannot help, and types the rest.
#pragma once

#include "read/columns/column_choice.hpp"
#include "text/feedback.hpp"

namespace id3 {

Dataset assemble_dataset(const Preview& preview, const ColumnChoice& choice, RawTable table, Task task,
                         const MissingMarkers& missing, const Feedback& feedback);

}  // namespace id3
