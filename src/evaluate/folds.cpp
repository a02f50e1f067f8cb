#include "evaluate/folds.hpp"

#include <algorithm>
#include <random>

#include "text/fail.hpp"
#include "text/phrase.hpp"

namespace id3 {

Folds::Folds(const Column& target, Rows rows, std::size_t count, std::uint64_t seed)
    : rows_(rows), count_(std::min(count, rows.size())), fold_of_(rows.size()) {
    // std::shuffle may differ between standard libraries, while mt19937_64 itself is specified.
    std::mt19937_64 random(seed);
    Buffer<RowId> deck = all_rows(rows.size());
    for (std::size_t left = deck.size(); left > 1; --left) std::swap(deck[left - 1], deck[random() % left]);
    if (target.numbers.empty()) {
        std::ranges::stable_sort(deck, {}, [&](RowId position) { return target.codes[rows[position]]; });
    }
    for (std::size_t i = 0; i < deck.size(); ++i) fold_of_[deck[i]] = static_cast<std::uint32_t>(i % count_);
}

Fold Folds::operator[](std::size_t index) const {
    Fold fold;
    for (std::size_t i = 0; i < rows_.size(); ++i)
        (fold_of_[i] == index ? fold.test : fold.train).push_back(rows_[i]);
    return fold;
}

void require_folds(std::size_t count, std::size_t rows, const Feedback& feedback) {
    if (count < 2) throw usage_error("--cv needs at least 2 folds");
    if (rows < 2)
        throw data_error("cross-validation needs at least 2 rows, and the table has {}",
                         count_of(rows, "row"));
    if (rows < count) feedback.note("with only {}, each is a fold of its own", count_of(rows, "row"));
}

}  // namespace id3
