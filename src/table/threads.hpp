// Shares a pass over a table among threads, if it is large enough to pay for them.
#pragma once

#include <tbb/parallel_for.h>
#include <tbb/parallel_reduce.h>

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
auto sum_by_blocks(Rows rows, std::size_t rows_in_a_block, const SumOf& sum_of) {
    if (rows.size() <= rows_in_a_block) return sum_of(rows);
    using Sum = std::optional<decltype(sum_of(rows))>;  // since not every kind of sum has a zero
    const auto of_block = [&](const tbb::blocked_range<std::size_t>& block, const Sum& /*none*/) {
        return Sum(sum_of(rows.subspan(block.begin(), block.size())));
    };
    const auto join = [](Sum left, const Sum& right) {
        left.value() += right.value();
        return left;
    };
    const tbb::blocked_range<std::size_t> all(0, rows.size(), rows_in_a_block);
    return tbb::parallel_deterministic_reduce(all, Sum(), of_block, join).value();
}

}  // namespace id3
