// Shares a pass over a table among threads, if it is large enough to pay for them.
#pragma once

#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

#include <optional>

#include "table/dataset.hpp"

namespace id3 {

// Calls `visit` with each index below `parts`, which hold so many `cells` between them.
template <typename Visit>
void for_each_part(std::size_t parts, std::size_t cells, const Visit& visit) {
    constexpr std::size_t min_cells_for_threads = 1 << 16;
    if (cells >= min_cells_for_threads) return tbb::parallel_for(std::size_t{0}, parts, visit);
    for (std::size_t part = 0; part < parts; ++part) visit(part);
}

// Adds up `sum_of(block)` for blocks of at most `rows_in_a_block`, in an order that does not depend on the
// threads.
template <typename SumOf>
auto sum_by_blocks(Rows rows, std::size_t rows_in_a_block, const SumOf& sum_of) -> decltype(sum_of(rows)) {
    if (rows.size() <= rows_in_a_block) return sum_of(rows);
    std::optional<decltype(sum_of(rows))> first;
    std::optional<decltype(sum_of(rows))> second;
    tbb::parallel_invoke(
        [&] { first = sum_by_blocks(rows.first(rows.size() / 2), rows_in_a_block, sum_of); },
        [&] { second = sum_by_blocks(rows.subspan(rows.size() / 2), rows_in_a_block, sum_of); });
    return std::move(first.value() += second.value());
}

}  // namespace id3
