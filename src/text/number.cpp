#include "text/number.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

#include "text/unicode.hpp"

namespace id3 {
namespace {

using Words = std::span<const std::string_view>;

// The first two bytes of the full-width digits and signs, which East Asian keyboards type.
constexpr std::string_view full_width_lead = "\xEF\xBC";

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

bool take_prefix(std::string_view& text, Words prefixes) {
    const auto found = std::ranges::find_if(
        prefixes, [&](auto prefix) { return text.starts_with(prefix.front()) && text.starts_with(prefix); });
    if (found == prefixes.end()) return false;
    text.remove_prefix(found->size());
    return true;
}

bool take_suffix(std::string_view& text, Words suffixes) {
    const auto found = std::ranges::find_if(
        suffixes, [&](auto suffix) { return text.ends_with(suffix.back()) && text.ends_with(suffix); });
    if (found == suffixes.end()) return false;
    text.remove_suffix(found->size());
    return true;
}

// 1,234,567.8 and the Indian 12,34,567.8 become 1234567.8.
std::optional<std::string> without_grouping(std::string_view text, DecimalMark mark) {
    const auto separators = thousands_separators(mark);
    std::string plain(take_digits(text));
    if (plain.empty() || plain.size() > 3 || plain.front() == '0') return std::nullopt;
    std::size_t last_group = 0;
    while (take_prefix(text, separators)) {
        const std::string_view group = take_digits(text);
        last_group = group.size();
        if (last_group != 2 && last_group != 3) return std::nullopt;
        plain += group;
    }
    if (last_group != 3) return std::nullopt;
    return plain += text;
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

std::optional<double> parse_amount(std::string_view text, DecimalMark mark) {
    static constexpr std::array<std::string_view, 2> minus_signs{"-", "−"};
    // Most words are turned away here, since a column may have a million.
    static constexpr auto starts_only_words = [] {
        std::array<bool, 256> is_so{};
        for (std::size_t letter = 'a'; letter <= 'z'; ++letter)
            is_so[letter] = is_so[letter - 'a' + 'A'] = true;
        for (const std::string_view unit : amount_units)
            is_so[static_cast<unsigned char>(unit.front())] = false;
        return is_so;
    }();
    if (!text.empty() && starts_only_words[static_cast<unsigned char>(text.front())]) return std::nullopt;
    if (const auto plain = parse_number(text, mark)) return plain;
    if (text.starts_with(full_width_lead)) {
        const std::string narrow = case_and_width_folded(text);
        if (narrow != text) return parse_amount(narrow, mark);
    }
    if (std::ranges::none_of(text, is_digit)) return std::nullopt;

    const bool bracketed = text.starts_with('(') && text.ends_with(')');
    if (bracketed) text = trimmed(text.substr(1, text.size() - 2));
    bool negative = bracketed || take_prefix(text, minus_signs);
    if (!negative && text.starts_with('+')) text.remove_prefix(1);
    const bool has_unit = take_prefix(text, amount_units) || take_suffix(text, amount_units);
    text = trimmed(text);
    negative = negative || take_prefix(text, minus_signs);
    if (text.empty() || !(is_digit(text.front()) || text.front() == static_cast<char>(mark)))
        return std::nullopt;
    // (1) and (2) are more often footnotes or codes than debts.
    if (bracketed && !has_unit && std::ranges::all_of(text, is_digit)) return std::nullopt;

    const auto size = parse_number(without_grouping(text, mark).value_or(std::string(text)), mark);
    if (!size) return std::nullopt;
    return negative ? 0.0 - *size : *size;
}

bool reads_as_number(std::string_view value) {
    return parse_amount(value, DecimalMark::point) || parse_amount(value, DecimalMark::comma);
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
    static constexpr std::array<std::string_view, 14> words{"na",      "n/a",     "nan",    "null",   "#n/a",
                                                            "#div/0!", "#value!", "#ref!",  "#name?", "#num!",
                                                            "#null!",  "#spill!", "#calc!", "#error!"};
    return text.size() <= 7 && std::ranges::find(words, case_folded(text)) != words.end();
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
