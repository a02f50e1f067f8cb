// How a column's numbers were written, which their values no longer tell: 0117 is not written as 117 is.
#pragma once

#include <cstdint>
#include <string_view>

#include "text/number.hpp"

namespace id3 {

struct NumberStyle {
    std::size_t whole_digits = 0;  // both below 64
    std::size_t decimals = 0;
    bool starts_with_zero = false;
    bool ends_with_zero = false;
};

class NumberStyles {
public:
    void add(const NumberStyle& style);

    // A number with any sign or unit.
    void add(std::string_view number, DecimalMark mark);
    void add(const NumberStyles& more);

    [[nodiscard]] bool has_whole_numbers() const { return (decimals_ & 1) != 0; }

    [[nodiscard]] bool has_zeros_behind() const { return padded_decimals_ != 0; }

    // Some number has a mark that cannot be one between thousands, as 1.5 and 0.250 have.
    [[nodiscard]] bool shows_decimal_mark() const;

    // No number shows that, and some are like 1.250.
    [[nodiscard]] bool could_be_grouped() const;

    // Whether one number could be written both as 0117 and 117; or both as 3.10 and 3.1, or 2E1 and 20.
    [[nodiscard]] bool pads_some_in_front() const;
    [[nodiscard]] bool pads_some_behind() const;

    bool operator==(const NumberStyles&) const = default;

private:
    // Each has a bit for each count of digits that was met.
    std::uint64_t whole_digits_ = 0;
    std::uint64_t padded_whole_digits_ = 0;
    std::uint64_t decimals_ = 0;
    std::uint64_t padded_decimals_ = 0;
    std::uint64_t ungroupable_decimals_ = 0;
    bool has_letter_between_digits_ = false;
};

}  // namespace id3
