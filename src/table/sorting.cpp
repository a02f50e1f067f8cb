#include "table/sorting.hpp"

#include <array>
#include <bit>
#include <numeric>

namespace id3 {
namespace {

// The number's highest 32 bits, changed so that they never fall as it rises. They hold about six digits.
std::uint32_t radix_key(const NumberedRow& each) {
    const auto bits = static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(each.number + 0.0) >> 32);
    return bits ^ (0x80000000U | -(bits >> 31));
}

}  // namespace

void sort_by_number(std::vector<NumberedRow>& rows) {
    if (rows.empty()) return;
    std::array<std::array<RowCount, 256>, 4> starts{};  // by byte of the key, and then by its value
    for (const NumberedRow& each : rows) {
        const std::uint32_t key = radix_key(each);
        for (unsigned byte = 0; byte < starts.size(); ++byte) ++starts[byte][key >> 8 * byte & 255];
    }
    std::vector<NumberedRow> moved(rows.size());
    for (unsigned byte = 0; byte < starts.size(); ++byte) {
        const auto digit_of = [byte](const NumberedRow& each) { return radix_key(each) >> 8 * byte & 255; };
        std::array<RowCount, 256>& next = starts[byte];
        if (next[digit_of(rows.front())] == rows.size()) continue;
        std::exclusive_scan(next.begin(), next.end(), next.begin(), RowCount{0});
        for (const NumberedRow& each : rows) moved[next[digit_of(each)]++] = each;
        rows.swap(moved);
    }
    // Numbers that share a key may still be out of order.
    for (auto end = rows.begin();
         (end = std::ranges::is_sorted_until(end, rows.end(), {}, &NumberedRow::number)) != rows.end();) {
        const std::uint32_t key = radix_key(*end);
        const auto first = std::ranges::lower_bound(rows, key, {}, radix_key);
        end = std::ranges::upper_bound(rows, key, {}, radix_key);
        std::ranges::stable_sort(first, end, {}, &NumberedRow::number);
    }
}

}  // namespace id3
