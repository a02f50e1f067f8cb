// Decides what a column is, by the rules of docs/input.md.
#pragma once

#include "read/columns/raw_column.hpp"
#include "text/feedback.hpp"

namespace id3 {

// Up to this many distinct values, a column of numbers may well be a set of categories.
constexpr std::size_t few_values = 20;

// What a column holds, missing markers aside.
struct Census {
    std::size_t filled = 0;
    std::size_t values = 0;  // distinct spellings, if it was read as text
    std::size_t numbers = 0;
    std::size_t distinct_numbers = 0;  // counted no further than the rules need
    std::size_t words = 0;             // neither a number, nor infinite, nor NA and its like
    std::size_t distinct_words = 0;
    Numbers few_numbers = Numbers::any;
    const Spelling* first_word = nullptr;
    bool has_repeated_word = false;
    bool has_long_codes = false;  // whole numbers beyond 2^53 that are no mere outliers, or that would merge
    bool has_fraction = false;
    bool has_spelt_number = false;  // one that reading as numbers would not have taken

    [[nodiscard]] bool is_numeric() const;
    [[nodiscard]] bool is_identifier() const;
    // Too much like a measurement to be a class.
    [[nodiscard]] bool is_continuous() const;
};

// `rows` counts every copy, as the spellings do.
Census take_census(const RawColumn& column, std::size_t rows, DecimalMark mark,
                   const MissingMarkers& missing);

// The whole numbers from 0 or 1, each once, in any order.
bool counts_rows(std::span<const double> numbers);

// As a row index still does after some rows were filtered out.
bool holds_distinct_integers(std::span<const double> numbers);

// Whether every value is a number with one and the same text after it, as 39.3 mm and 40 mm are.
bool shares_a_unit(const RawColumn& column, const MissingMarkers& missing);

// As the counts of a pivot table are.
bool is_named_like_a_count(std::string_view name);
void suggest_frequency(std::string_view name, const Feedback& feedback);

}  // namespace id3
