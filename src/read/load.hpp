// Opens an input with only the rows that --where keeps, and with any target that --target-if makes.
#pragma once

#include "read/infer/column_choice.hpp"
#include "read/open.hpp"

namespace id3 {

// What given rules ask of a table.
struct TableNeeds {
    std::span<const NeededColumn> columns{};
    // Amends the options, once the names of the source's columns are known.
    std::function<void(std::span<const std::string> names, TableOptions&)> amend{};
};

// A table to learn from.
Dataset load_dataset(const Input& input, const TableOptions& options, const Feedback& feedback,
                     ReadTuning tuning = {}, const TableNeeds& needs = {});

// Rows to measure the model of `purpose` on. It refers to the input and to that model.
std::shared_ptr<BatchSource> open_labelled(const Input& input, ReadFor purpose,
                                           const std::optional<RowCondition>& where, const Feedback& feedback,
                                           ReadTuning tuning = {});

}  // namespace id3
