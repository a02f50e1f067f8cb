// Numbers from text and back, and rounded so that they print short.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace id3 {

enum class DecimalMark : char { point = '.', comma = ',' };

constexpr DecimalMark other_mark(DecimalMark mark) {
    return mark == DecimalMark::point ? DecimalMark::comma : DecimalMark::point;
}

constexpr bool is_ascii_letter(char letter) {
    return (letter | 0x20) >= 'a' && (letter | 0x20) <= 'z';
}

constexpr bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

// Removes the digits at the start of the text, and returns them.
std::string_view take_digits(std::string_view& text);

// A finite number with nothing but a sign, digits, the mark and an exponent. Never -0.
std::optional<double> parse_number(std::string_view text, DecimalMark mark = DecimalMark::point);

// East Asian keyboards type these.
constexpr std::string_view full_width_digits = "０１２３４５６７８９";

// Plain or full-width.
bool has_digit(std::string_view text);

// Digits alone, beyond 2^53, where doubles no longer tell neighbours apart.
bool is_huge_integer(std::string_view text);

// As parse_number, but empty for a huge integer, so that two long codes are never taken for one number.
std::optional<double> parse_exact_number(std::string_view text, DecimalMark mark = DecimalMark::point);

// inf, -Infinity, 1e999.
bool is_infinite(std::string_view text);

constexpr std::array<std::string_view, 10> spreadsheet_errors{
    "#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!"};

// NA, N/A, NaN or null in any letter case, a spreadsheet error, or nothing but dots, dashes and colons.
bool means_not_available(std::string_view text);

// The shortest text that reads back as exactly `value`.
std::string format_number(double value);

// Numbers that print short, because they are the doubles nearest to short decimals.
double rounded_to_digits(double number, int digits);

// With as few significant digits as keep it within `leeway`, but no fewer than `least_digits`. A number that
// is itself within the leeway has no digits worth keeping, and becomes 0.
double rounded_within(double number, double leeway, int least_digits = 1);

}  // namespace id3
