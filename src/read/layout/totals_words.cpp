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

// The first four bytes, with ASCII letters in lower case. Most punctuation counts as the end.
constexpr std::uint32_t start_of(std::string_view text) {
    std::uint32_t start = 0;
    for (std::size_t i = 0; i < 4; ++i) {
        const unsigned byte = i < text.size() ? static_cast<unsigned char>(text[i]) : 0;
        start = start << 8 | (byte < 'A' ? 0 : byte | 0x20);
    }
    return start;
}

}  // namespace

TotalsWord totals_word_in(std::string_view value) {
    if (value.size() < 3 || value.size() > longest_label) return TotalsWord::none;
    const std::string folded = case_folded(value);
    TotalsWord found = TotalsWord::none;
    for (std::string_view rest = folded; !rest.empty();) {
        const auto parts_words = [](unsigned char letter) { return letter < 'a'; };
        const std::string_view word(rest.begin(), std::ranges::find_if(rest, parts_words));
        if (std::ranges::find(strong_words, word) != strong_words.end()) return TotalsWord::strong;
        if (std::ranges::find(weak_words, word) != weak_words.end()) found = TotalsWord::weak;
        rest.remove_prefix(std::min(word.size() + 1, rest.size()));
    }
    return found;
}

bool may_start_totals(std::string_view cell) {
    // A flag for each hash of a start. A chance hit costs only time.
    static constexpr auto slot_of = [](std::uint32_t start) { return start * 0x9E3779B1U >> 20; };
    static constexpr auto starts = [] {
        std::array<bool, 1 << 12> known{};
        for (const std::string_view word : strong_words) known[slot_of(start_of(word))] = true;
        return known;
    }();
    if (cell.size() < 3) return false;
    return starts[slot_of(start_of(cell))] ||
           (cell.size() > 5 && start_of(cell.substr(cell.size() - 4)) == start_of("otal"));
}

}  // namespace id3
