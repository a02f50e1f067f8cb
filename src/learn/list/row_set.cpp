#include "learn/list/row_set.hpp"

#include <array>
#include <utility>

namespace id3 {

RowSet::RowSet(const Cells& cells, Rows rows) : words_((cells.rows + word_bits - 1) / word_bits) {
    for (const RowId row : rows) insert(row);
}

// A byte for each row first, which the compiler can do in vectors. A product then gathers eight of them.
template <typename IsIn>
void RowSet::fill(std::size_t rows, const IsIn& is_in) {
    std::array<std::uint8_t, word_bits> bytes{};
    for (std::size_t first = 0; first < rows; first += word_bits) {
        const std::size_t count = std::min(word_bits, rows - first);
        if (count < word_bits) bytes.fill(0);
#pragma GCC unroll 8
        for (std::size_t i = 0; i < count; ++i) bytes[i] = is_in(first + i);
        Word bits = 0;
        for (unsigned shift = 0; const Word eight : std::bit_cast<std::array<Word, 8>>(bytes))
            bits |= (eight * 0x0102040810204080 >> 56) << std::exchange(shift, shift + 8);
        words_[first / word_bits] = bits;
    }
}

RowSet RowSet::passing(const Condition& condition, const Cells& cells) {
    RowSet set(cells, {});
    const Column& column = cells.columns[condition.column];
    const double* const numbers = column.numbers.data();
    if (column.numbers.empty()) {
        // Each code is asked once: first the missing one, and last one that stands for all that are not
        // listed.
        std::vector<std::uint8_t> by_code(1, passes(condition, missing_code) ? 1 : 0);
        for (Code code = 0; code <= (condition.values.empty() ? 0 : condition.values.back() + 1); ++code)
            by_code.push_back(passes(condition, code) ? 1 : 0);
        column.codes.with_reader([&](auto code_at) {
            set.fill(cells.rows,
                     [code_at, table = by_code.data(), last = static_cast<Code>(by_code.size() - 1)](
                         std::size_t row) { return table[std::min(code_at(row) + 1, last)]; });
        });
    } else if (condition.test == Test::range && condition.above.has_value() != condition.up_to.has_value()) {
        // A missing number fails both comparisons, so this finds the side that lacks those, and may turn it
        // over.
        const double bound = condition.above.value_or(condition.up_to.value_or(0));
        condition.above.has_value() != condition.or_missing
            ? set.fill(cells.rows, [=](std::size_t row) { return numbers[row] > bound; })
            : set.fill(cells.rows, [=](std::size_t row) { return numbers[row] <= bound; });
        if (condition.or_missing) set.turn_over(cells.rows);
    } else {
        set.fill(cells.rows, [&](std::size_t row) { return passes(condition, numbers[row]); });
    }
    return set;
}

void RowSet::turn_over(std::size_t rows) {
    for (Word& word : words_) word = ~word;
    if (rows % word_bits != 0) words_.back() &= (Word{1} << rows % word_bits) - 1;
}

bool RowSet::is_empty() const {
    return std::ranges::all_of(words_, [](Word word) { return word == 0; });
}

std::size_t RowSet::size() const {
    std::size_t rows = 0;
    for (const Word word : words_) rows += word == 0 ? 0 : static_cast<std::size_t>(std::popcount(word));
    return rows;
}

Buffer<RowId> RowSet::rows() const {
    Buffer<RowId> rows;
    for_each([&](RowId row) { rows.push_back(row); });
    return rows;
}

}  // namespace id3
