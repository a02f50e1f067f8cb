#include "learn/list/row_set.hpp"

namespace id3 {

RowSet::RowSet(const Cells& cells, Rows rows) : words_((cells.rows + word_bits - 1) / word_bits) {
    for (const RowId row : rows) words_[row / word_bits] |= Word{1} << row % word_bits;
}

RowSet RowSet::passing(const Condition& condition, const Cells& cells) {
    RowSet set(cells, {});
    const auto fill = [&](const auto& is_in) {
        for (std::size_t first = 0; first < cells.rows; first += word_bits) {
            Word bits = 0;
            for (std::size_t row = std::min(first + word_bits, cells.rows); row-- > first;)
                bits = 2 * bits + is_in(row);
            set.words_[first / word_bits] = bits;
        }
    };
    const Column& column = cells.columns[condition.column];
    if (!column.numbers.empty()) {
        fill([&](std::size_t row) { return static_cast<Word>(passes(condition, column.numbers[row])); });
        return set;
    }
    // Each code is asked once: first the missing one, and last one that stands for all that are not listed.
    std::vector<Word> by_code{static_cast<Word>(passes(condition, missing_code))};
    for (Code code = 0; code <= (condition.values.empty() ? 0 : condition.values.back() + 1); ++code)
        by_code.push_back(static_cast<Word>(passes(condition, code)));
    column.codes.with_reader([&](auto code_at) {
        fill([&](std::size_t row) {
            return by_code[std::min<std::size_t>(code_at(row) + 1, by_code.size() - 1)];
        });
    });
    return set;
}

bool RowSet::is_empty() const {
    return std::ranges::all_of(words_, [](Word word) { return word == 0; });
}

Buffer<RowId> RowSet::rows() const {
    Buffer<RowId> rows;
    for_each([&](RowId row) { rows.push_back(row); });
    return rows;
}

}  // namespace id3
