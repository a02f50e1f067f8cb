#include "read/layout/unlabelled_totals.hpp"

#include <algorithm>
#include <unordered_map>

#include "text/number.hpp"

namespace id3 {
namespace {

// Those that start with a gap, or with a word that no other row starts with.
std::vector<std::size_t> rows_that_start_oddly(SampleRecords rows, const std::vector<bool>& is_aside) {
    std::unordered_map<std::string_view, std::size_t> counts;
    for (const SampleRecord& row : rows) ++counts[row.cells.front()];
    std::vector<std::size_t> odd;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const std::string& first = rows[row].cells.front();
        if (!is_aside[row] && (first.empty() || (counts[first] == 1 && !reads_as_number(first))))
            odd.push_back(row);
    }
    return odd;
}

}  // namespace

std::optional<std::size_t> find_unlabelled_totals(SampleRecords rows, std::span<const RowNumbers> numbers,
                                                  std::vector<bool> is_aside) {
    const std::vector<std::size_t> odd = rows_that_start_oddly(rows, is_aside);
    const Sums sums(numbers, is_aside);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (is_aside[row]) continue;
        const std::size_t columns = sums.columns_adding_all(row);
        if (columns > 1) return row;
        // One column alone adds up by chance too often.
        if (std::ranges::binary_search(odd, row) && (columns == 1 || sums.has_sum_of_the_rest(row)))
            return row;
    }

    // Subtotals, each of which needs two rows to add up.
    if (odd.size() < 2 || 3 * odd.size() > rows.size()) return std::nullopt;
    for (const std::size_t row : odd) is_aside[row] = true;
    const Sums between_odd_rows(numbers, is_aside);
    const auto adds_up = [&](std::size_t row) { return between_odd_rows.columns_adding_groups(row) > 0; };
    const bool most_add_up = 2 * static_cast<std::size_t>(std::ranges::count_if(odd, adds_up)) > odd.size();
    return most_add_up ? std::optional(*std::ranges::find_if(odd, adds_up)) : std::nullopt;
}

}  // namespace id3
