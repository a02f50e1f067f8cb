// From a CSV file to a Dataset to learn from.
#pragma once

#include <id3/options.hpp>

#include "read/columns/column_choice.hpp"
#include "read/csv/csv_file.hpp"
#include "table/dataset.hpp"

namespace id3 {

Dataset load_dataset(const std::string& path, const TableOptions& options, const Feedback& feedback,
                     ReadTuning tuning = {}, IfMeasured if_measured = IfMeasured::refuse);

}  // namespace id3
