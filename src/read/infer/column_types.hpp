// Infers the type of a whole column from its cells, by the rules of docs/input.md.
#pragma once

#include <deque>

#include "read/batch/text_values.hpp"
#include "table/text_index.hpp"

namespace id3 {

struct DistinctValue {
    std::string value;
    Occurrences cells;
};

// A whole column as it was read, before its type is decided.
class RawColumn {
public:
    explicit RawColumn(ReadAs read_as) : read_as_(read_as) {}

    [[nodiscard]] ReadAs read_as() const { return read_as_; }
    void reserve(std::size_t rows);
    void append(const BatchColumn& column, std::size_t first_line);
    void finish();  // after the last batch

    // Each distinct value if it is read as text, and otherwise those of the cells that are not plain numbers.
    std::deque<DistinctValue> dictionary;
    Column cells;         // codes index `dictionary`
    NumberStyles styles;  // of the plain numbers, when read as numbers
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
    Numbers few_numbers = Numbers::any;
    const DistinctValue* first_word = nullptr;
    bool has_repeated_word = false;
    bool has_long_codes = false;  // whole numbers beyond 2^53 that are common, or that doubles would merge
    bool has_fraction = false;
    bool has_text_number = false;  // one that is not plain, such as $5, and needs reading as text

    [[nodiscard]] bool is_numeric() const;
    [[nodiscard]] bool is_identifier() const;
    // Too much like a measurement to be a class.
    [[nodiscard]] bool is_continuous() const;
    // Continuous, or with more numbers than there may be classes.
    [[nodiscard]] bool is_measurement() const;
};

// `rows` counts every copy, as the dictionary does.
ColumnProfile profile_column(const RawColumn& column, std::size_t rows, DecimalMark mark,
                             const MissingMarkers& missing);

// Counts the distinct values of a column that was read as numbers, to judge it as a target.
void count_distinct_values(const RawColumn& column, ColumnProfile& profile);

// For a column that was read as numbers: whether only its text can tell if it holds codes such as 0117.
bool could_hold_codes(const RawColumn& column);
// For a column that was read as text: warns if 0117 and 117 are about to become one number.
void warn_if_codes_merge(const RawColumn& column, DecimalMark mark, const SourceSchema& source,
                         std::size_t position, const Feedback& feedback);

// Whether they are the whole numbers from 0 or 1, each once, in any order.
bool counts_rows(std::span<const double> numbers);

// A row index still does so after some rows were filtered out.
bool holds_distinct_integers(std::span<const double> numbers);

// Whether every value is a number with one and the same text after it, as 39.3 mm and 40 mm are.
bool shares_a_unit(const RawColumn& column, const MissingMarkers& missing);

// Whether it is a usual name for the counts of a pivot table.
bool is_named_like_a_count(std::string_view name);
void suggest_frequency(std::string_view name, const Feedback& feedback);

struct DateColumn {
    std::vector<DateReadings> by_value{};
    OrderEvidence evidence{};
    std::optional<DateOrder> order{};
    std::size_t dates = 0;  // cells

    // Why the order is unknown, for a message, with the line that shows it. Empty if no order is needed.
    [[nodiscard]] std::optional<Examples> ambiguity() const;
};

enum class IfFewDates { read_anyway, give_up };

// `raw` must have been read as text, and have that many `filled` cells.
std::optional<DateColumn> infer_dates(const RawColumn& raw, std::size_t filled, const MissingMarkers& missing,
                                      std::optional<DateOrder> stated, IfFewDates if_few);

}  // namespace id3
