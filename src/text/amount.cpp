#include "text/amount.hpp"

#include <algorithm>
#include <span>

#include "text/unicode.hpp"

namespace id3 {
namespace {

using Words = std::span<const std::string_view>;

// The first two bytes of the full-width digits and signs, which East Asian keyboards type.
constexpr std::string_view full_width_lead = "\xEF\xBC";

constexpr std::array<std::string_view, 2> minus_signs{"-", "−"};
constexpr std::array<std::string_view, 6> bound_signs{"<=", ">=", "<", ">", "≤", "≥"};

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

// Most words and dates are turned away here, since a column may have a million.
bool is_plainly_no_number(std::string_view text) {
    static constexpr auto starts_a_unit = [] {
        std::array<bool, 256> is_so{};
        for (const std::string_view unit : amount_units)
            is_so[static_cast<unsigned char>(unit.front())] = true;
        return is_so;
    }();
    if (text.empty()) return true;
    if (is_ascii_letter(text.front()))
        return !starts_a_unit[static_cast<unsigned char>(text.front())] || !take_prefix(text, amount_units);
    return !take_digits(text).empty() && text.size() > 1 && is_digit(text[1]) &&
           (text[0] == '-' || text[0] == '/' || text[0] == ':');
}

std::string_view unit_in(std::string_view amount) {
    for (std::string_view rest = amount; !rest.empty(); rest.remove_prefix(1)) {
        std::string_view after = rest;
        if (!is_digit(rest.front()) && take_prefix(after, amount_units))
            return rest.substr(0, rest.size() - after.size());
    }
    return {};
}

std::optional<double> parse_accounting(std::string_view text, DecimalMark mark) {
    bool is_negative = take_suffix(text, minus_signs);
    const bool has_unit = take_prefix(text, amount_units) || take_suffix(text, amount_units);
    text = trimmed(text);
    is_negative = is_negative || take_suffix(text, minus_signs);
    if (text.empty()) return has_unit && is_negative ? std::optional(0.0) : std::nullopt;
    if (!is_negative && text.starts_with('(') && text.ends_with(')')) {
        text = trimmed(text.substr(1, text.size() - 2));
        is_negative = true;
    }
    if (!is_negative || text.empty() || !is_digit(text.front()) || !is_digit(text.back()))
        return std::nullopt;
    const auto size = parse_amount(text, mark);
    return size ? std::optional(0.0 - *size) : std::nullopt;
}

// One or two short words, such as mm, °C, m2 or sq ft.
bool could_be_a_unit(std::string_view suffix) {
    constexpr std::size_t longest = 12;
    if (suffix.ends_with('2') || suffix.ends_with('3')) suffix.remove_suffix(1);
    const bool starts_well = !suffix.empty() && (is_ascii_letter(suffix.front()) || suffix.front() == '"' ||
                                                 static_cast<unsigned char>(suffix.front()) > 127);
    return starts_well && suffix.size() <= longest && !has_digit(suffix) &&
           std::ranges::count(suffix, ' ') <= 1;
}

// An amount, with any suffix.
std::optional<Quantity> parse_suffixed(std::string_view text, DecimalMark mark) {
    if (const auto amount = parse_amount(text, mark)) return Quantity{*amount, {}, unit_in(text)};
    std::size_t end = text.find_first_of("0123456789");
    if (end == std::string_view::npos) return std::nullopt;
    end = text.find_last_of("0123456789", text.find_first_not_of("0123456789., ", end) - 1) + 1;
    const std::string_view suffix = text.substr(end);
    if (!is_flag(suffix) && !could_be_a_unit(trimmed(suffix))) return std::nullopt;
    const auto amount = parse_amount(text.substr(0, end), mark);
    return amount ? std::optional(Quantity{*amount, Quantity::Form::suffixed, suffix}) : std::nullopt;
}

}  // namespace

std::optional<double> parse_amount(std::string_view text, DecimalMark mark) {
    if (is_plainly_no_number(text)) return std::nullopt;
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

std::optional<Quantity> parse_quantity(std::string_view text, DecimalMark mark) {
    if (is_plainly_no_number(text)) return std::nullopt;
    if (const auto plain = parse_number(text, mark)) return Quantity{*plain};
    std::string_view bare = text;
    const bool is_bound = take_prefix(bare, bound_signs) || bare.ends_with('+');
    if (bare.ends_with('+')) bare.remove_suffix(1);
    std::optional<Quantity> quantity = parse_suffixed(trimmed(bare), mark);
    if (quantity && quantity->form == Quantity::Form::amount) {
        if (is_bound) quantity->form = Quantity::Form::bound;
    } else if (const auto amount = parse_accounting(text, mark)) {
        quantity = {*amount, Quantity::Form::accounting, unit_in(text)};
    }
    return quantity;
}

std::optional<Quantity> parse_with_either_mark(std::string_view text, DecimalMark mark) {
    const auto quantity = parse_quantity(text, mark);
    if (quantity || text.find_first_of(".,") == std::string_view::npos) return quantity;
    return parse_quantity(text, other_mark(mark));
}

bool is_flag(std::string_view suffix) {
    constexpr std::size_t longest = 3;
    const std::string_view bare = trimmed(suffix);
    if (bare.empty()) return false;
    if (bare.find_first_not_of('*') == std::string_view::npos || bare == "†" || bare == "‡") return true;
    if (bare.starts_with('[')) return bare.ends_with(']') && bare.size() <= longest + 2;
    const bool is_bracketed = bare.starts_with('(') && bare.ends_with(')');
    const std::string_view letters = is_bracketed ? bare.substr(1, bare.size() - 2) : bare;
    // These are Eurostat's, for a break in the series, an estimate, a provisional figure and so on.
    return (is_bracketed || suffix.starts_with(' ')) && !letters.empty() && letters.size() <= longest &&
           letters.find_first_not_of("bcdefnprsuz") == std::string_view::npos;
}

std::string_view usual_name_of(std::string_view unit) {
    static constexpr std::array<std::array<std::string_view, 2>, 9> synonyms{{{"US$", "$"},
                                                                              {"USD", "$"},
                                                                              {"EUR", "€"},
                                                                              {"GBP", "£"},
                                                                              {"JPY", "¥"},
                                                                              {"円", "¥"},
                                                                              {"￥", "¥"},
                                                                              {"원", "₩"},
                                                                              {"％", "%"}}};
    unit = trimmed(unit);
    if (unit.size() > 2 && unit.ends_with('s')) unit.remove_suffix(1);
    const auto* const found = std::ranges::find(synonyms, unit, [](const auto& pair) { return pair[0]; });
    return found == synonyms.end() ? unit : found->back();
}

bool reads_as_number(std::string_view value) {
    const auto quantity = parse_with_either_mark(value, DecimalMark::point);
    return quantity && (quantity->form != Quantity::Form::suffixed || is_flag(quantity->unit));
}

}  // namespace id3
