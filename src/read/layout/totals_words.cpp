#include "read/layout/totals_words.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

#include "text/unicode.hpp"

namespace id3 {
namespace {

// The capitals of Cyrillic are here for the quick test, which folds only ASCII.
constexpr std::array<std::string_view, 38> strong_words{
    "total",         "totals", "subtotal",    "subtotals",      "sum",       "summe",
    "zwischensumme", "gesamt", "gesamtsumme", "gesamtergebnis", "insgesamt", "totale",
    "totales",       "totaux", "totaal",      "eindtotaal",     "totalt",    "suma",
    "soma",          "summa",  "razem",       "celkem",         "toplam",    "итого",
    "Итого",         "ИТОГО",  "всего",       "Всего",          "ВСЕГО",     "합계",
    "총계",          "소계",   "合計",        "総計",           "小計",      "合计",
    "总计",          "小计"};

constexpr std::array<std::string_view, 10> weak_words{"all",          "overall", "result", "ergebnis",
                                                      "average",      "avg",     "mean",   "mittelwert",
                                                      "durchschnitt", "moyenne"};

constexpr std::size_t longest_label = 64;

constexpr bool is_ascii_letter(unsigned char byte) {
    return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z';
}

// The first four bytes, with ASCII letters in lower case. Most punctuation counts as the end.
constexpr std::uint32_t start_of(std::string_view text) {
    std::uint32_t start = 0;
    for (std::size_t i = 0; i < 4; ++i) {
        const unsigned byte = i < text.size() ? static_cast<unsigned char>(text[i]) : 0;
        start = start << 8 | (byte < 'A' ? 0 : byte | 0x20);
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
        for (const std::string_view word : strong_words) known[slot_of(word)] = true;
        for (const std::string_view word : weak_words) known[slot_of(word)] = true;
        return known;
    }();
    return text.size() >= 3 && starts[slot_of(text)];
}

}  // namespace

TotalsWord totals_word_in(std::string_view value) {
    if (value.size() > longest_label) return TotalsWord::none;
    TotalsWord found = TotalsWord::none;
    while (!value.empty()) {
        const auto parts_words = [](unsigned char letter) {
            return letter < 0x80 && !is_ascii_letter(letter);
        };
        const std::string_view written(value.begin(), std::ranges::find_if(value, parts_words));
        value.remove_prefix(std::min(written.size() + 1, value.size()));
        if (!starts_like_a_word(written)) continue;
        const std::string word = case_folded(written);
        if (std::ranges::find(strong_words, word) != strong_words.end()) return TotalsWord::strong;
        if (std::ranges::find(weak_words, word) != weak_words.end()) found = TotalsWord::weak;
    }
    return found;
}

bool may_start_totals(std::string_view cell) {
    if (cell.size() < 3) return false;
    if (static_cast<unsigned char>(cell.front()) >= 'A' && starts_like_a_word(cell)) return true;
    return (cell.back() | 0x20) == 'l' && cell.size() > 5 &&
           start_of(cell.substr(cell.size() - 4)) == start_of("otal");
}

}  // namespace id3
