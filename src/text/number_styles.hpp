// How some numbers were written: their digits, the zeros at either end, and their decimal mark.
#pragma once

#include <cstdint>

#include "text/number.hpp"

namespace id3 {

// How one number was written.
struct NumberStyle {
    std::size_t whole_digits = 0;  // this and `decimals` are below 64
    std::size_t decimals = 0;
    bool starts_with_zero = false;
    bool ends_with_zero = false;
};

// How a column's numbers were written, which their values do not tell: 0117 and 117 may be two codes.
class NumberStyles {
public:
    void add(const NumberStyle& style);
    // The number may have a sign or a unit.
    void add(std::string_view number, DecimalMark mark);
    void add(const NumberStyles& more);

    [[nodiscard]] bool has_integers_of(std::size_t digits) const {
        return (integer_digits_ >> digits & 1) != 0;
    }
    [[nodiscard]] bool has_trailing_zeros() const { return padded_decimals_ != 0; }
    // Some number has a mark that cannot be a thousands separator, as 1.5 and 0.250 have.
    [[nodiscard]] bool shows_decimal_mark() const;
    // Every mark could be a thousands separator, as that of 1.250 could.
    [[nodiscard]] bool could_be_grouped() const;
    // Whether one number could be written both as 0117 and as 117.
    [[nodiscard]] bool has_leading_zero_variants() const;
    // Whether one number could be written both as 3.10 and as 3.1, or as 2E1 and as 20.
    [[nodiscard]] bool has_trailing_zero_variants() const;

    bool operator==(const NumberStyles&) const = default;

private:
    // Each has a bit for each count of digits that was met.
    std::uint64_t whole_digits_ = 0;
    std::uint64_t integer_digits_ = 0;
    std::uint64_t padded_whole_digits_ = 0;
    std::uint64_t decimals_ = 0;
    std::uint64_t padded_decimals_ = 0;
    std::uint64_t ungroupable_decimals_ = 0;
    bool has_letter_between_digits_ = false;
};

// Counts the cells that are numbers with only one decimal mark. 1,234 is a number with either.
struct MarkEvidence {
    std::size_t point = 0;
    std::size_t comma = 0;
    std::size_t either = 0;
    std::size_t words = 0;

    void add(std::string_view value, std::size_t cells = 1);

    // Ignores a column that is mostly words, whose few numbers prove nothing about the file.
    void add_if_numeric(const MarkEvidence& column);

    [[nodiscard]] DecimalMark likeliest(DecimalMark if_even) const;
};

}  // namespace id3
