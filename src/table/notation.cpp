#include "table/notation.hpp"

#include <algorithm>
#include <span>

#include "text/date.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

constexpr std::string_view plain_digits = "0123456789";
constexpr std::size_t most_date_patterns = 64;

bool holds(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

template <typename Visit>
void for_each_character(std::string_view text, const Visit& visit) {
    const auto is_continuation = [](char byte) { return (byte & 0xC0) == 0x80; };
    while (!text.empty()) {
        const std::string_view character(text.begin(),
                                         std::find_if_not(text.begin() + 1, text.end(), is_continuation));
        visit(character);
        text.remove_prefix(character.size());
    }
}

std::string with_characters_of(std::string characters, std::span<const std::string_view> texts) {
    for (const std::string_view text : texts) {
        for_each_character(text, [&](std::string_view character) {
            if (!holds(characters, character)) characters += character;
        });
    }
    return characters;
}

// As 5k and 1.2.3 do, which only a full parser tells from amounts. The range 12-15 does not.
bool resembles_an_amount(std::string_view value) {
    bool has_other_character = false;
    for_each_character(value, [&](std::string_view character) {
        has_other_character |=
            !holds(characters_around_amounts(), character) && !holds(characters_inside_amounts(), character);
    });
    const std::size_t hyphen = value.find('-', value.find_first_of(plain_digits));
    const bool is_range = hyphen < value.find_last_of(plain_digits) && (value[hyphen - 1] | 0x20) != 'e';
    return !has_other_character && !is_range;
}

// Of a value that parse_amount reads.
void add_symbols(std::string_view amount, Notation& notation) {
    const std::string number_characters = std::string(plain_digits) + static_cast<char>(notation.mark);
    const std::size_t first = amount.find_first_of(number_characters);
    const std::size_t end = amount.find_last_of(number_characters) + 1;
    for (const std::string_view separator : thousands_separators(notation.mark)) {
        if (holds(amount.substr(first, end - first), separator)) notation.separators.emplace(separator);
    }
    for (const std::string_view beside : {amount.substr(0, first), amount.substr(end)}) {
        std::string unit;
        for_each_character(beside, [&](std::string_view character) {
            if (character == "(" || character == "−") notation.minus_signs.emplace(character);
            if (!holds("()+-−", character)) unit += character;
        });
        if (unit.empty()) continue;
        const bool is_unit = std::ranges::count(amount_units, trimmed(unit)) > 0 && holds(beside, unit);
        if (is_unit) notation.units.insert(unit);
        notation.is_irregular |= !is_unit;
    }
}

}  // namespace

void Notation::add_number(std::string_view value) {
    if (parse_number(value, mark) || !has_digit(value)) return;
    if (!parse_amount(value, mark)) {
        has_invalid_cells |= !parse_amount(value, other_mark(mark));
        is_irregular |= resembles_an_amount(value);
    } else if (std::ranges::none_of(value, is_digit)) {
        is_irregular = true;  // its digits are full-width
    } else {
        add_symbols(value, *this);
    }
}

void Notation::add_date(std::string_view value, std::optional<DateOrder> order) {
    if (!has_digit(value)) return;
    has_invalid_cells |= !parse_date(value).in(order);
    const auto pattern = date_pattern_of(value, order);
    if (pattern && date_patterns.size() < most_date_patterns) {
        date_patterns.insert(*pattern);
    } else {
        is_irregular = true;
    }
}

void Notation::add_written(const Notation& more) {
    padding.insert(more.padding.begin(), more.padding.end());
    variants.insert(more.variants.begin(), more.variants.end());
}

const std::string& characters_around_amounts() {
    static const std::string characters =
        with_characters_of(with_characters_of("()+-−.,eE（）＋－．，＄", amount_units), padding_characters);
    return characters;
}

const std::string& characters_inside_amounts() {
    static const std::string characters =
        with_characters_of(std::string(plain_digits).append(".e+．，").append(full_width_digits),
                           thousands_separators(DecimalMark::point));
    return characters;
}

}  // namespace id3
