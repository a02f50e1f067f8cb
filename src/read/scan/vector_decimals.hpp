// Reads many short decimals at once, with the best vector instructions that the processor has.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

namespace id3 {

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

// Gives the first cells what parse_short_decimal would, or else NaN, and says whether none got NaN. A
// processor without vectors gives NaN to all.
bool parse_with_vectors(const DecimalWords& cells, char mark, std::span<double> numbers);

}  // namespace id3
