#include "learn/tally/distinct_numbers.hpp"

#include <bit>

namespace id3 {

RowCount DistinctNumbers::count(std::span<const double> numbers, Rows rows) {
    slots_.assign(std::bit_ceil(2 * rows.size() + 2), missing_number);
    const auto slot_of = [shift = 64 - std::countr_zero(slots_.size())](double number) {
        const auto bits = std::bit_cast<std::uint64_t>(number + 0.0);  // which turns -0 into 0
        return (bits ^ bits >> 32) * 0x9E3779B97F4A7C15U >> shift;
    };
    // Both the number and its slot lie far apart in memory, so each is fetched ahead.
    constexpr std::size_t ahead = 16;
    RowCount distinct = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (i + 2 * ahead < rows.size()) {
            prefetch(&numbers[rows[i + 2 * ahead]]);
            prefetch(&slots_[slot_of(numbers[rows[i + ahead]])]);
        }
        const double number = numbers[rows[i]];
        if (std::isnan(number)) continue;
        std::size_t slot = slot_of(number);
        while (std::islessgreater(slots_[slot], number)) slot = (slot + 1) & (slots_.size() - 1);
        distinct += std::isnan(slots_[slot]) ? 1 : 0;
        slots_[slot] = number;
    }
    return distinct;
}

}  // namespace id3
