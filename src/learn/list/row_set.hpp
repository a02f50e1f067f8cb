// Some of a table's rows, as a bit for each, so that conditions are joined 64 rows at a time.
#pragma once

#include <bit>

#include "model/shape/condition.hpp"

namespace id3 {

class RowSet {
public:
    RowSet() = default;
    RowSet(const Cells& cells, Rows rows);

    // Among all the rows of the table.
    static RowSet passing(const Condition& condition, const Cells& cells);

    RowSet& operator&=(const RowSet& other) {
        return combine(other, [](Word own, Word its) { return own & its; });
    }
    RowSet& operator-=(const RowSet& other) {
        return combine(other, [](Word own, Word its) { return own & ~its; });
    }
    friend RowSet operator&(RowSet first, const RowSet& second) {
        first &= second;
        return first;
    }

    void insert(RowId row) { words_[row / word_bits] |= Word{1} << row % word_bits; }

    [[nodiscard]] bool holds(RowId row) const {
        return (words_[row / word_bits] >> row % word_bits & 1) != 0;
    }
    [[nodiscard]] bool is_empty() const;
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] Buffer<RowId> rows() const;

    // In ascending order.
    template <typename Visit>
    void for_each(const Visit& visit) const {
        for_each_also_in(*this, visit);
    }
    template <typename Visit>
    void for_each_also_in(const RowSet& other, const Visit& visit) const {
        for (std::size_t word = 0; word < words_.size(); ++word) {
            for (Word bits = words_[word] & other.words_[word]; bits != 0; bits &= bits - 1)
                visit(static_cast<RowId>(word_bits * word) + static_cast<RowId>(std::countr_zero(bits)));
        }
    }

private:
    using Word = std::uint64_t;
    static constexpr std::size_t word_bits = 64;

    template <typename IsIn>
    void fill(std::size_t rows, const IsIn& is_in);
    void turn_over(std::size_t rows);

    template <typename Operation>
    RowSet& combine(const RowSet& other, const Operation& operation) {
        std::ranges::transform(words_, other.words_, words_.begin(), operation);
        return *this;
    }

    std::vector<Word> words_;
};

}  // namespace id3
