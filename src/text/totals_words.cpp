#include "text/totals_words.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "text/number.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

// The capitals of Cyrillic are here for the quick test, which folds only ASCII.
constexpr std::array<std::string_view, 35> total_words{
    "total",  "totals",      "subtotal",       "subtotals", "sum",    "summe",   "zwischensumme",
    "gesamt", "gesamtsumme", "gesamtergebnis", "insgesamt", "totale", "totales", "totaux",
    "totaal", "eindtotaal",  "totalt",         "razem",     "celkem", "toplam",  "итого",
    "Итого",  "ИТОГО",       "всего",          "Всего",     "ВСЕГО",  "합계",    "총계",
    "소계",   "合計",        "総計",           "小計",      "合计",   "总计",    "小计"};

constexpr std::array<std::string_view, 6> words_beside_total{"grand",   "sub",     "sous",
                                                             "overall", "general", "général"};

constexpr std::array<std::string_view, 19> ambiguous_words{
    "all",     "overall", "result",     "ergebnis",     "suma",   "soma", "summa",
    "average", "avg",     "mean",       "median",       "min",    "max",  "minimum",
    "maximum", "count",   "mittelwert", "durchschnitt", "moyenne"};

constexpr std::size_t longest_label = 64;

// The first four bytes of a text that is not empty, with ASCII letters in lower case. Most punctuation counts
// as the end.
constexpr std::uint32_t start_of(std::string_view text) {
    std::uint32_t start = 0;
    for (std::size_t i = 0; i < 4; ++i) {
        // Without a branch instruction, since every row of a file is asked.
        const auto is_inside = static_cast<unsigned>(i < text.size());
        const unsigned byte = static_cast<unsigned char>(text[i * is_inside]);
        start = start << 8 | (byte | 0x20) * (is_inside & static_cast<unsigned>(byte >= 'A'));
    }
    return start;
}

// Whether one of the words may start the text. A chance hit of the hash costs only time.
bool starts_like_a_word(std::string_view text) {
    static constexpr auto slot_of = [](std::string_view start) {
        return start_of(start) * 0x9E3779B1U >> 20;
    };
    static constexpr auto starts = [] {
        std::array<bool, 1 << 12> known{};
        for (const std::string_view word : total_words) known[slot_of(word)] = true;
        for (const std::string_view word : ambiguous_words) known[slot_of(word)] = true;
        for (const std::string_view word : words_beside_total) known[slot_of(word)] = true;
        return known;
    }();
    return text.size() >= 3 && starts[slot_of(text)];
}

// Calls `visit` with each run of letters.
template <typename Visit>
void for_each_word(std::string_view text, const Visit& visit) {
    const auto parts_words = [](char letter) {
        return static_cast<unsigned char>(letter) < 0x80 && !is_ascii_letter(letter);
    };
    while (!text.empty()) {
        const std::string_view word(text.begin(), std::ranges::find_if(text, parts_words));
        text.remove_prefix(std::min(word.size() + 1, text.size()));
        if (!word.empty()) visit(word);
    }
}

bool is_among(std::span<const std::string_view> words, std::string_view word) {
    return std::ranges::find(words, case_folded(word)) != words.end();
}

}  // namespace

TotalsLabel totals_label_in(std::string_view value) {
    if (value.size() > longest_label) return TotalsLabel::none;
    TotalsLabel label = TotalsLabel::none;
    for_each_word(value, [&](std::string_view word) {
        if (!starts_like_a_word(word)) return;
        if (is_among(ambiguous_words, word)) label = std::max(label, TotalsLabel::ambiguous);
        if (is_among(total_words, word)) label = TotalsLabel::plain;
    });
    if (label != TotalsLabel::plain) return label;
    for_each_word(value.substr(0, value.find_first_of(":(")), [&](std::string_view word) {
        if (!is_among(total_words, word) && !is_among(words_beside_total, word)) label = TotalsLabel::mention;
    });
    return label;
}

bool may_start_totals(std::string_view cell) {
    if (cell.size() < 3) return false;
    if (static_cast<unsigned char>(cell.front()) >= 'A' && starts_like_a_word(cell)) return true;
    return (cell.back() | 0x20) == 'l' && cell.size() > 5 &&
           start_of(cell.substr(cell.size() - 4)) == start_of("otal");
}

}  // namespace id3
