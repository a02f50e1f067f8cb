// Totals among the first rows that have no known word for a label, which only arithmetic can show.
#pragma once

#include "read/layout/sample.hpp"
#include "read/layout/sums.hpp"

namespace id3 {

// One row that seems to be such. `is_aside` marks the totals that are known already.
std::optional<std::size_t> find_unlabelled_totals(SampleRecords rows, std::span<const RowNumbers> numbers,
                                                  std::vector<bool> is_aside);

}  // namespace id3
