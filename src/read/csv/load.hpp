// From a CSV file to a Dataset to learn from.
#pragma once

#include <id3/options.hpp>

#include "read/columns/column_choice.hpp"
#include "read/csv/csv_file.hpp"
#include "table/dataset.hpp"

namespace id3 {

// The input's own CsvOptions apply if `options` has none.
Dataset load_dataset(Input input, const TableOptions& options, const Feedback& feedback,
                     ReadTuning tuning = {});

}  // namespace id3
