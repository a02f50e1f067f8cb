// Makes a table of a source's rows: checks the target, leaves out useless columns, and types the rest.
#pragma once

#include "read/infer/column_choice.hpp"

namespace id3 {

// What becomes of a column whose cells could be read in two ways, unless it is the target or has a role.
enum class IfAmbiguous { stop, leave_out };

// The source has met any `where` and `target_if` of the options already.
Dataset assemble_dataset(BatchSource& source, const TableOptions& options, const CsvOptions& csv,
                         std::span<const NeededColumn> needed, const Feedback& feedback,
                         IfAmbiguous if_ambiguous = IfAmbiguous::stop);

}  // namespace id3
