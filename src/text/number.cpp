#include "text/number.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "text/unicode.hpp"

namespace id3 {
namespace {

// May be infinite or NaN.
std::optional<double> parse_double(std::string_view text, DecimalMark mark) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    double value = 0;
    const char* end = text.data() + text.size();
    const fast_float::parse_options options(fast_float::chars_format::general, static_cast<char>(mark));
    const auto result = fast_float::from_chars_advanced(text.data(), end, value, options);
    if (result.ec == std::errc::invalid_argument || result.ptr != end) return std::nullopt;
    return value;
}

}  // namespace

std::string_view take_digits(std::string_view& text) {
    const std::string_view digits(text.begin(), std::ranges::find_if_not(text, is_digit));
    text.remove_prefix(digits.size());
    return digits;
}

bool has_digit(std::string_view text) {
    if (std::ranges::any_of(text, is_digit)) return true;
    constexpr std::size_t digit_bytes = full_width_digits.size() / 10;
    for (std::size_t start = 0; start < full_width_digits.size(); start += digit_bytes) {
        if (text.find(full_width_digits.substr(start, digit_bytes)) != std::string_view::npos) return true;
    }
    return false;
}

std::optional<double> parse_number(std::string_view text, DecimalMark mark) {
    const auto value = parse_double(text, mark);
    if (!value || !std::isfinite(*value)) return std::nullopt;
    return *value + 0.0;
}

bool is_huge_integer(std::string_view text) {
    constexpr std::string_view two_to_53 = "9007199254740992";
    if (text.size() < two_to_53.size()) return false;
    if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
    text.remove_prefix(std::min(text.find_first_not_of('0'), text.size()));
    const bool larger = text.size() == two_to_53.size() ? text > two_to_53 : text.size() > two_to_53.size();
    return larger && std::ranges::all_of(text, is_digit);
}

std::optional<double> parse_exact_number(std::string_view text, DecimalMark mark) {
    return is_huge_integer(text) ? std::nullopt : parse_number(text, mark);
}

bool is_infinite(std::string_view text) {
    return std::isinf(parse_double(text, DecimalMark::point).value_or(0));
}

bool means_not_available(std::string_view text) {
    if (text.empty() || text.size() > 7) return false;
    if (text.find_first_not_of(".-:") == std::string_view::npos || text == "–" || text == "—") return true;
    const std::string lower = ascii_folded(text);
    if (lower.front() == '#') return std::ranges::count(spreadsheet_errors, lower, ascii_folded) > 0;
    return lower == "na" || lower == "n/a" || lower == "nan" || lower == "null";
}

std::string format_number(double value) {
    return fmt::format("{}", value);
}

double rounded_to_digits(double number, int digits) {
    // Two sums that are equal on paper may lie on either side of a half, such as 2.125. The first rounding
    // makes them one number.
    constexpr int sure_digits = 13;
    for (const int kept : {std::max(digits, std::min(digits + 7, sure_digits)), digits})
        number = parse_number(fmt::format("{:.{}e}", number, kept - 1)).value_or(number);
    return number;
}

double rounded_within(double number, double leeway, int least_digits) {
    constexpr double noise = 1e-9;
    if (std::abs(number) <= (least_digits > 1 ? noise * leeway : leeway)) return 0;
    for (int digits = least_digits; leeway > 0 && digits < std::numeric_limits<double>::max_digits10;
         ++digits) {
        if (const double rounded = rounded_to_digits(number, digits); std::abs(rounded - number) <= leeway)
            return rounded;
    }
    return number;
}

}  // namespace id3
