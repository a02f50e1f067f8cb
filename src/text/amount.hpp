// Numbers as people write them: with units, thousands separators, accounting signs, bounds and flags.
#pragma once

#include "text/number.hpp"

namespace id3 {

// What may stand before or after an amount.
constexpr std::array<std::string_view, 30> amount_units{
    "US$", "CA$", "A$", "R$", "₪",   "₺",  "₫",  "₱",  "฿",  "元",  "Kč",  "％",  "$",   "€",   "£",
    "¥",   "￥",  "₩",  "₹",  "₽", "원", "円", "zł", "kr", "USD", "EUR", "GBP", "CHF", "JPY", "%"};

// The first is the other mark.
constexpr std::array<std::string_view, 7> thousands_separators(DecimalMark mark) {
    return {mark == DecimalMark::point ? "," : ".", " ", "'", "’", "\u00A0", "\u2009", "\u202F"};
}

// As parse_number, but also as spreadsheets show numbers: $47,840, 12 %, 1 234,5 €, (300.00), ３９．５.
// A percentage keeps its written size: 12% is 12.
std::optional<double> parse_amount(std::string_view text, DecimalMark mark);

struct Quantity {
    enum class Form {
        amount,      // as parse_amount reads it
        accounting,  // $(40.00), (300), 40.00-, or £- for zero
        bound,       // <0.5, ≥100, 250,000+
        suffixed,    // 39.3 mm, 2.8 p, 5k: only the column can tell what the suffix means
    };

    double value = 0;
    Form form = Form::amount;
    std::string_view unit{};  // one of amount_units, or the suffix with any space before it
};

// The unit points into the text.
std::optional<Quantity> parse_quantity(std::string_view text, DecimalMark mark);

// With the other mark, if it is no number with this one.
std::optional<Quantity> parse_with_either_mark(std::string_view text, DecimalMark mark);

// Whether a suffix is a footnote mark, or a flag such as statistical offices write: *, [2], (e), or p after a
// space. The p of 50p is a unit.
bool is_flag(std::string_view suffix);

// Equal for two ways to write one unit, such as $ and USD, or day and days.
std::string_view usual_name_of(std::string_view unit);

// With either decimal mark, and with no suffix but a flag.
bool reads_as_number(std::string_view value);

}  // namespace id3
