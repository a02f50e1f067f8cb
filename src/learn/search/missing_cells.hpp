// Finds a rule that reads as one about some values, while most of its rows lack the cell and behave
// otherwise.
#pragma once

#include "table/selection.hpp"

namespace id3 {

// Whether the missing cells among the rows outnumber the filled ones, and differ from them beyond chance. At
// least `min_rows` must be filled. Greedy growth asks the same of its sums, in Scorer::may_separate.
bool hides_missing_cells(const Selection& selection, Rows rows, ColumnId column, std::size_t min_rows);

}  // namespace id3
