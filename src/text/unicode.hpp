// The few things that id3 needs to know about UTF-8.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace id3 {

// The offset of the first byte that is NUL or not valid UTF-8.
std::optional<std::size_t> find_invalid_text(std::string_view text);

// What may pad a cell: spaces, no-break and zero-width ones included.
constexpr std::array<std::string_view, 9> padding_characters{" ",      "\t",     "\r",     "\n",    "\u00A0",
                                                             "\u200B", "\u202F", "\u3000", "\uFEFF"};

// Without those at either end.
std::string_view trimmed(std::string_view text);

// Normal form C, in which an accent is the same whether or not it was typed apart from its letter.
std::string composed(std::string_view text);

// What a file's cell with that text would be: trimmed, with line breaks as LF and accents composed.
std::string normalized(std::string_view text);

bool is_ascii(std::string_view text);

// With A to Z in lower case, which is all that SQLite and C do to letters.
std::string ascii_folded(std::string_view text);

// Equal for texts that differ in letter case alone.
std::string case_folded(std::string_view text);

// Equal for texts that differ in letter case or in width (Ａ and A).
std::string case_and_width_folded(std::string_view text);

// Equal for values that differ only in letter case, width or a final period, as "Yes" and "yes." do, or as 1
// and 1.0.
std::string loosely_folded(std::string_view value);

// With control characters, direction overrides and invalid bytes as visible escapes: safe for a terminal.
std::string printable(std::string_view text);

// The first words that run from right to left, with the spaces between them. Empty if there are none.
std::string_view first_right_to_left(std::string_view text);

// Terminal columns taken by printable text.
std::size_t display_width(std::string_view text);

// The longest start of printable text that fits in `width` columns.
std::string_view leading_columns(std::string_view text, std::size_t width);

}  // namespace id3
