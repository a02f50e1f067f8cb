#include "learn/list/row_set.hpp"

namespace id3 {

RowSet::RowSet(const Cells& cells, Rows rows) : words_((cells.rows + word_bits - 1) / word_bits) {
    for (const RowId row : rows) words_[row / word_bits] |= Word{1} << row % word_bits;
}

RowSet RowSet::passing(const Condition& condition, const Cells& cells) {
    RowSet set(cells, {});
    const auto fill = [&](const auto& cell_at) {
        for (std::size_t row = 0; row < cells.rows; ++row)
            set.words_[row / word_bits] |= Word{passes(condition, cell_at(row))} << row % word_bits;
    };
    const Column& column = cells.columns[condition.column];
    column.numbers.empty() ? column.codes.with_reader(fill)
                           : fill([&](std::size_t row) { return column.numbers[row]; });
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
