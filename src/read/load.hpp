// Opens an input with only the rows that --where keeps, and with any target that --target-if makes.
#pragma once

#include "read/assemble.hpp"
#include "read/open.hpp"

namespace id3 {

// What given rules, or a first look, ask of a table.
struct TableNeeds {
    std::span<const NeededColumn> columns{};
    // Amends the options, once the names of the source's columns are known.
    std::function<void(std::span<const std::string> names, TableOptions&)> amend{};
    bool has_target = true;  // or else it gets a constant one, and all of its own columns are predictors
    IfAmbiguous if_ambiguous = IfAmbiguous::stop;
};

// A table to learn from.
Dataset load_dataset(const Input& input, const TableOptions& options, const Feedback& feedback,
                     ReadTuning tuning = {}, const TableNeeds& needs = {});

// Rows to measure the model of `purpose` on. It refers to the input and to that model.
std::shared_ptr<BatchSource> open_labelled(const Input& input, ReadFor purpose,
                                           const std::optional<RowCondition>& where, const Feedback& feedback,
                                           ReadTuning tuning = {});

}  // namespace id3
