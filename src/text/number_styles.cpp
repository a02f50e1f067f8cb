#include "text/number_styles.hpp"

#include <bit>

#include "text/amount.hpp"

namespace id3 {
namespace {

constexpr std::size_t most_digits = 63;  // the last bit of a mask
constexpr std::uint64_t none_or_three_decimals = 0b1001;

std::uint64_t bit(std::size_t position, bool is_set = true) {
    return static_cast<std::uint64_t>(is_set) << position;
}

bool has_at_least(std::uint64_t lengths, std::size_t digits) {
    return lengths >= bit(digits);
}

bool is_longer_than_another(std::uint64_t lengths, std::uint64_t others) {
    return lengths != 0 && static_cast<int>(std::bit_width(lengths)) - 1 > std::countr_zero(others);
}

}  // namespace

void NumberStyles::add(const NumberStyle& style) {
    whole_digits_ |= bit(style.whole_digits);
    integer_digits_ |= bit(style.whole_digits, style.decimals == 0);
    padded_whole_digits_ |= bit(style.whole_digits, style.starts_with_zero);
    decimals_ |= bit(style.decimals);
    padded_decimals_ |= bit(style.decimals, style.ends_with_zero);
    ungroupable_decimals_ |=
        bit(style.decimals, style.whole_digits == 0 || style.whole_digits > 3 || style.starts_with_zero);
}

void NumberStyles::add(std::string_view number, DecimalMark mark) {
    while (!number.empty() && !is_digit(number.front()) && number.front() != static_cast<char>(mark))
        number.remove_prefix(1);
    const std::string_view whole = take_digits(number).substr(0, most_digits);
    const bool has_mark = number.starts_with(static_cast<char>(mark));
    if (has_mark) number.remove_prefix(1);
    const std::string_view decimals = take_digits(number).substr(0, most_digits);
    const bool has_exponent = number.size() > 1 && (number.front() == 'e' || number.front() == 'E');
    add({whole.size(), decimals.size(), whole.starts_with('0'), decimals.ends_with('0')});
    if (has_exponent) ungroupable_decimals_ |= bit(decimals.size());
    has_letter_between_digits_ |= has_exponent && !has_mark && is_digit(number[1]);
}

void NumberStyles::add(const NumberStyles& more) {
    whole_digits_ |= more.whole_digits_;
    integer_digits_ |= more.integer_digits_;
    padded_whole_digits_ |= more.padded_whole_digits_;
    decimals_ |= more.decimals_;
    padded_decimals_ |= more.padded_decimals_;
    ungroupable_decimals_ |= more.ungroupable_decimals_;
    has_letter_between_digits_ |= more.has_letter_between_digits_;
}

bool NumberStyles::shows_decimal_mark() const {
    return (decimals_ & ~none_or_three_decimals) != 0 || has_at_least(ungroupable_decimals_, 1);
}

bool NumberStyles::could_be_grouped() const {
    return has_at_least(decimals_, 1) && !shows_decimal_mark();
}

bool NumberStyles::has_leading_zero_variants() const {
    // The zero of 0 or 0.5 is not padding.
    return has_at_least(padded_whole_digits_, 2) &&
           is_longer_than_another(padded_whole_digits_, whole_digits_);
}

bool NumberStyles::has_trailing_zero_variants() const {
    // The zero of 12.0 is not padding.
    return has_letter_between_digits_ ||
           (has_at_least(padded_decimals_, 2) && is_longer_than_another(padded_decimals_, decimals_));
}

void MarkEvidence::add(std::string_view value, std::size_t cells) {
    if (value.empty()) return;
    const bool with_point = parse_quantity(value, DecimalMark::point).has_value();
    const bool has_mark = value.find_first_of(".,") != std::string_view::npos;
    const bool with_comma = has_mark ? parse_quantity(value, DecimalMark::comma).has_value() : with_point;
    if (with_point == with_comma) {
        (with_point ? either : words) += cells;
    } else {
        (with_point ? point : comma) += cells;
    }
}

void MarkEvidence::add_if_numeric(const MarkEvidence& column) {
    if (column.words > column.point + column.comma + column.either) return;
    point += column.point;
    comma += column.comma;
}

DecimalMark MarkEvidence::likeliest(DecimalMark if_even) const {
    if (point == comma) return if_even;
    return comma > point ? DecimalMark::comma : DecimalMark::point;
}

}  // namespace id3
