// Infers the type of a whole column from its cells, by the rules of docs/input.md.
#pragma once

#include "read/infer/date_column.hpp"
#include "table/text_index.hpp"

namespace id3 {

// A whole column as it was read, before its type is decided.
class RawColumn {
public:
    explicit RawColumn(ReadAs read_as) : read_as_(read_as) {}

    [[nodiscard]] ReadAs read_as() const { return read_as_; }
    void reserve(std::size_t rows);
    void append(const BatchColumn& column, std::size_t first_line);
    void finish();  // after the last batch

    // Each distinct value if it is read as text, and otherwise those of the cells that are not plain numbers.
    DistinctValues dictionary;
    Column cells;         // codes index `dictionary`
    NumberStyles styles;  // of the plain numbers, when read as numbers
    Extent extent;        // likewise
    Notation written;     // as in a BatchColumn

private:
    ReadAs read_as_;
    TextIndex index_;               // of `dictionary`
    std::vector<RowCount> counts_;  // by value; a separate array takes less of the cache
    std::vector<std::string_view> batch_values_;
    std::vector<Code> batch_codes_;
};

// Up to this many distinct values, a column of numbers may well be a set of categories.
constexpr std::size_t few_values = 20;

// What a column holds, missing markers aside.
struct ColumnProfile {
    std::size_t filled = 0;
    std::size_t values = 0;  // distinct values, if it was read as text or count_distinct_values has run
    std::size_t numbers = 0;
    std::size_t distinct_numbers = 0;  // counted no further than the rules need
    std::size_t words = 0;             // neither a number, nor infinite, nor NA and its like
    std::size_t distinct_words = 0;
    std::size_t codes = 0;  // the words that have a digit and no small letter, as A/5 21171 has
    Extent extent{};
    std::string measure{};  // the unit that all its numbers have, unless that is a currency or %
    Numbers few_numbers = Numbers::any;
    const DistinctValue* first_word = nullptr;
    const DistinctValue* second_spelling = nullptr;  // of a code, as 117 is after 0117
    bool has_repeated_word = false;
    bool holds_labels = false;  // its numbers only name things
    bool has_fraction = false;
    bool has_text_number = false;  // one that is not plain, such as $5, and needs reading as text

    [[nodiscard]] bool is_numeric() const;
    [[nodiscard]] bool is_identifier() const;
    // Too much like a measurement to be a class.
    [[nodiscard]] bool is_continuous(std::string_view name) const;
};

// `rows` counts every copy, as the dictionary does.
ColumnProfile profile_column(const RawColumn& column, std::size_t rows, DecimalMark mark,
                             const MissingMarkers& missing);

// Counts the distinct values of a column that was read as numbers, to judge it as a target.
void count_distinct_values(const RawColumn& column, ColumnProfile& profile);

}  // namespace id3
