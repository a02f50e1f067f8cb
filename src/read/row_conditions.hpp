// Finds the rows of a source that meet the condition of --where or --target-if. It takes a pass of its own,
// so that each column's type comes from all of its cells, as in training.
#pragma once

#include <memory>

#include "read/needed_columns.hpp"

namespace id3 {

// How the columns of a condition are read.
struct ConditionReading {
    const TableOptions& options;
    const CsvOptions& csv;
    std::span<const NeededColumn> known;  // from a model or from rules; the options go before them
};

struct MatchingRows {
    RowCondition condition;    // with how its columns were read
    std::vector<bool> by_row;  // of the source
    Buffer<RowId> lacking{};   // the rows that fail, and lack a cell that is compared with something
};

// `cell_notes` gets the notes on reading the columns.
MatchingRows match_rows(const std::shared_ptr<BatchSource>& source, const RowCondition& condition,
                        Option option, const ConditionReading& reading, const Feedback& feedback,
                        const Feedback& cell_notes);

}  // namespace id3
