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
bool resembles_an_amount(std::string_view value, const Notation& notation) {
    const std::string around = notation.characters_around_amounts();
    bool has_other_character = false;
    for_each_character(value, [&](std::string_view character) {
        has_other_character |= !holds(around, character) && !holds(characters_inside_amounts(), character);
    });
    const std::size_t hyphen = value.find('-', value.find_first_of(plain_digits));
    const bool is_range = hyphen < value.find_last_of(plain_digits) && (value[hyphen - 1] | 0x20) != 'e';
    return !has_other_character && !is_range;
}

void add_symbols(std::string_view text, const Quantity& quantity, Notation& notation) {
    if (quantity.form == Quantity::Form::suffixed) {
        const bool is_unit = usual_name_of(quantity.unit) == usual_name_of(notation.measure());
        (is_unit ? notation.units : notation.qualifiers).emplace(quantity.unit);
        text.remove_suffix(text.size() - text.rfind(quantity.unit));
    }
    const std::string number_characters = std::string(plain_digits) + static_cast<char>(notation.mark);
    const std::size_t first = std::min(text.find_first_of(number_characters), text.size());
    const std::size_t end = std::max(text.find_last_of(number_characters) + 1, first);
    for (const std::string_view separator : thousands_separators(notation.mark)) {
        if (holds(text.substr(first, end - first), separator)) notation.separators.emplace(separator);
    }
    if (holds(text.substr(end), "-")) notation.minus_signs.emplace("-");
    if (holds(text.substr(end), "+")) notation.qualifiers.emplace("+");
    for (const std::string_view beside : {text.substr(0, first), text.substr(end)}) {
        std::string unit;
        for_each_character(beside, [&](std::string_view character) {
            if (character == "(" || character == "−") notation.minus_signs.emplace(character);
            if (holds("<>=≤≥", character)) notation.qualifiers.emplace(character);
            if (!holds("()+-−<>=≤≥", character)) unit += character;
        });
        // Accounting formats pad to the width of the cell, and the exports trim that.
        if (quantity.form != Quantity::Form::amount || holds(unit, "  ")) unit = trimmed(unit);
        if (unit.empty()) continue;
        const bool is_unit = std::ranges::count(amount_units, trimmed(unit)) > 0 && holds(beside, unit);
        if (is_unit) notation.units.insert(unit);
        notation.is_irregular |= !is_unit;
    }
}

}  // namespace

bool Notation::takes(const Quantity& quantity) const {
    if (is_basic) return quantity.form == Quantity::Form::amount;
    const std::string_view unit = usual_name_of(quantity.unit);
    if (unit.empty() || std::ranges::count(units, unit, usual_name_of) > 0) return true;
    if (quantity.form == Quantity::Form::suffixed) return is_flag(quantity.unit) && measure().empty();
    return units.empty() && !(unit == "%" && scale == NumberScale::fractions);
}

std::string_view Notation::measure() const {
    const auto found = std::ranges::find_if(
        units, [](const std::string& unit) { return std::ranges::count(amount_units, trimmed(unit)) == 0; });
    return found == units.end() ? std::string_view() : *found;
}

void Notation::add_number(std::string_view value) {
    if (parse_number(value, mark)) return;
    const auto is_read = [&](const std::optional<Quantity>& quantity) {
        return quantity && (takes(*quantity) || (!is_basic && quantity->form != Quantity::Form::suffixed));
    };
    const std::optional<Quantity> quantity = parse_quantity(value, mark);
    if (!is_read(quantity)) {
        if (!has_digit(value)) return;
        has_invalid_cells |= !is_read(parse_quantity(value, other_mark(mark)));
        is_irregular = is_irregular || resembles_an_amount(value, *this);
    } else if (has_digit(value) && std::ranges::none_of(value, is_digit)) {
        is_irregular = true;  // its digits are full-width
    } else {
        add_symbols(value, quantity.value(), *this);
    }
}

void Notation::add_date(std::string_view value, const DateReadings& readings,
                        const DateConvention& convention) {
    if (!has_digit(value)) return;
    has_invalid_cells |= !convention.moment_of(readings);
    auto pattern =
        readings.format.empty() ? date_pattern_of(value, convention.order) : std::string(readings.format);
    // A format's %b also takes a name in full, which SQL must know of.
    const auto is_letter = [](char letter, char /*any*/) { return is_ascii_letter(letter); };
    const bool has_long_name = std::search_n(value.begin(), value.end(), 4, 'a', is_letter) != value.end();
    if (!readings.format.empty() && has_long_name && holds(*pattern, "%b"))
        (*pattern)[pattern->find("%b") + 1] = 'B';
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

std::string Notation::characters_around_amounts() const {
    static const std::string characters =
        with_characters_of(with_characters_of("()+-−.,eE（）＋－．，＄", amount_units), padding_characters);
    return is_basic ? characters : characters + "<>=≤≥*†‡[]bcdfnpsu" + std::string(measure());
}

const std::string& characters_inside_amounts() {
    static const std::string characters =
        with_characters_of(std::string(plain_digits).append(".e+[．，").append(full_width_digits),
                           thousands_separators(DecimalMark::point));
    return characters;
}

}  // namespace id3
