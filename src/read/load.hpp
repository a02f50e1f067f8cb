// Opens an input with only the rows that --where keeps, and with any target that --target-if makes.
#pragma once

#include "read/infer/column_choice.hpp"
#include "read/open.hpp"

namespace id3 {

// A table to learn from.
Dataset load_dataset(const Input& input, const TableOptions& options, const Feedback& feedback,
                     ReadTuning tuning = {}, std::span<const NeededColumn> needed = {});

// Rows to measure the model of `purpose` on. It refers to the input and to that model.
std::shared_ptr<BatchSource> open_labelled(const Input& input, ReadFor purpose,
                                           const std::optional<RowCondition>& where, const Feedback& feedback,
                                           ReadTuning tuning = {});

}  // namespace id3
