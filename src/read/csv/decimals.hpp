// The fast paths for the numbers that most files hold: a sign and up to eight characters, such as -123.456.
// Each is treated as one 64-bit word, so that varying lengths cause no mispredicted branch.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string_view>

#include "read/batch/source.hpp"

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

// Some cells, each as one word.
struct DecimalWords {
    static constexpr std::size_t size = 128;

    // Nine bytes of the text must be readable.
    void put(std::size_t index, std::string_view text) {
        const std::uint64_t negative =
            *text.data() == '-' ? 1 : 0;  // NOLINT(readability-simplify-subscript-expr): it may be empty
        std::memcpy(&characters[index], text.data() + negative, sizeof(std::uint64_t));
        lengths_and_signs[index] = 2 * text.size() - negative;
    }

    std::array<std::uint64_t, size> characters{};         // the first eight after any minus
    std::array<std::uint64_t, size> lengths_and_signs{};  // twice the length after it, plus 1 if there is one
};

// The vector form of parse_short_decimal. Gives the first cells what that would, or else NaN, and says
// whether none got NaN. A processor without vectors gives NaN to all.
bool parse_with_vectors(const DecimalWords& cells, char mark, std::span<double> numbers);

}  // namespace id3
