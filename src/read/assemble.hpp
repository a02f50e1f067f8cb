// Makes a table of a source's rows: checks the target, leaves out useless columns, and types the rest.
#pragma once

#include "read/infer/column_choice.hpp"

namespace id3 {

// The source has met any `where` and `target_if` of the options already.
Dataset assemble_dataset(BatchSource& source, const TableOptions& options, const CsvOptions& csv,
                         std::span<const NeededColumn> needed, const Feedback& feedback);

}  // namespace id3
