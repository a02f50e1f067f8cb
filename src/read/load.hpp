// Reads a table to learn from: checks the target, leaves out useless columns, and types the rest.
#pragma once

#include <id3/options.hpp>

#include "read/open.hpp"

namespace id3 {

Dataset load_dataset(const Input& input, const TableOptions& options, const Feedback& feedback,
                     ReadTuning tuning = {});

}  // namespace id3
