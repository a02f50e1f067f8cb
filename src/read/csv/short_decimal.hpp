// The fast path for the numbers that most files hold: a sign and up to eight characters, such as -123.456.
// It treats them as one 64-bit word, so that their varying lengths cause no mispredicted branch.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>

#include "read/columns/number_styles.hpp"

namespace id3 {

struct ShortDecimal {
    double value;
    NumberStyle style;
};

// What parse_number gives, or nothing if the text is of another form. Nine bytes of it must be readable.
inline std::optional<ShortDecimal> parse_short_decimal(std::string_view text, DecimalMark mark) {
    constexpr std::uint64_t each_byte = 0x0101010101010101;
    static constexpr std::array<std::array<double, 8>, 2> divisors{
        {{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7}, {-1, -1e1, -1e2, -1e3, -1e4, -1e5, -1e6, -1e7}}};

    const char* start = text.data();
    const std::size_t negative = *start == '-' ? 1 : 0;
    const std::size_t length = text.size() - negative;
    if (length - 1 >= 8) return std::nullopt;

    // One digit to a byte, the last in the top byte and zeros in front.
    std::uint64_t digits = 0;
    std::memcpy(&digits, start + negative, sizeof digits);
    digits = (digits ^ ('0' * each_byte)) << (8 * (8 - length));

    NumberStyle style{.whole_digits = length, .starts_with_zero = start[negative] == '0'};
    if (const std::uint64_t others = ((digits + 118 * each_byte) | digits) & (128 * each_byte); others != 0) {
        const auto mark_shift = static_cast<unsigned>(std::countr_zero(others)) - 7;
        const bool is_mark = (digits >> mark_shift & 255) == (static_cast<std::uint64_t>(mark) ^ '0');
        if (!is_mark || (others & (others - 1)) != 0 || length == 1) return std::nullopt;
        const std::uint64_t whole_part = (std::uint64_t{1} << mark_shift) - 1;
        digits = (digits & whole_part) << 8 | (digits & ~(whole_part << 8 | 255));
        style.decimals = 7 - mark_shift / 8;
        style.whole_digits -= style.decimals + 1;
        style.ends_with_zero = text.back() == '0';
    }

    // Join neighbours: to pairs of digits, then fours, then all eight.
    digits = (digits * 10 + (digits >> 8)) & 0x00FF00FF00FF00FF;
    digits = (digits * 100 + (digits >> 16)) & 0x0000FFFF0000FFFF;
    digits = (digits * 10000 + (digits >> 32)) & 0xFFFFFFFF;
    // Both operands are exact, so the quotient is correctly rounded. Adding zero turns -0 into 0.
    return ShortDecimal{
        static_cast<double>(static_cast<std::int64_t>(digits)) / divisors[negative][style.decimals] + 0.0,
        style};
}

}  // namespace id3
