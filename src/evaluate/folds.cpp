#include "evaluate/folds.hpp"

#include <algorithm>
#include <random>

#include "text/fail.hpp"
#include "text/phrase.hpp"

namespace id3 {

Folds::Folds(const Selection& selection, std::size_t count, std::uint64_t seed)
    : selection_(&selection), count_(std::min(count, selection.size())), seed_(seed) {
    if (selection.has_copies()) return;
    const Rows rows = selection.rows();
    const Column& target = selection.cells().target;
    fold_of_.resize(rows.size());
    // std::shuffle may differ between standard libraries, while mt19937_64 itself is specified.
    std::mt19937_64 random(seed);
    Buffer<RowId> deck = all_rows(rows.size());
    for (std::size_t left = deck.size(); left > 1; --left) std::swap(deck[left - 1], deck[random() % left]);
    if (target.numbers.empty()) {
        std::ranges::stable_sort(deck, {}, [&](RowId position) { return target.codes[rows[position]]; });
    }
    for (std::size_t i = 0; i < deck.size(); ++i) fold_of_[deck[i]] = static_cast<std::uint32_t>(i % count_);
}

// Copies are too many to deal. The folds are halved instead, and their rows with them, until one is left.
// Sharing each row's copies out evenly would make every test a mirror of its training rows.
Selection Folds::test_part_of_copies(std::size_t index) const {
    const std::vector<std::size_t> class_rows = rows_by_class(*selection_);
    Selection part = *selection_;
    for (std::size_t first = 0, end = count_; end - first > 1;) {
        const std::size_t middle = (first + end) / 2;
        // Each class gives the first half as many rows as dealing them in turn would.
        const auto dealt_before = [&](std::size_t place) {
            return place / count_ * (middle - first) + std::clamp(place % count_, first, middle) - first;
        };
        std::vector<std::size_t> wanted;
        wanted.reserve(class_rows.size());
        for (std::size_t place = 0; const std::size_t rows : class_rows) {
            wanted.push_back(dealt_before(place + rows) - dealt_before(place));
            place += rows;
        }
        constexpr std::uint64_t far_apart = 0x9e3779b97f4a7c15;  // so that no two seeds share their draws
        Fold halves = draw_rows(part, std::move(wanted), seed_ + middle * far_apart);
        part = std::move(index < middle ? halves.test : halves.train);
        (index < middle ? end : first) = middle;
    }
    return part;
}

Fold Folds::operator[](std::size_t index) const {
    if (selection_->has_copies()) {
        Selection test = test_part_of_copies(index);
        return {selection_->without(test), std::move(test)};
    }
    Buffer<RowId> train;
    Buffer<RowId> test;
    for (std::size_t i = 0; i < fold_of_.size(); ++i)
        (fold_of_[i] == index ? test : train).push_back(selection_->rows()[i]);
    return {{selection_->cells(), std::move(train)}, {selection_->cells(), std::move(test)}};
}

void require_folds(std::size_t count, std::size_t rows, const Feedback& feedback) {
    if (count < 2) throw usage_error("{} needs at least 2 folds", option::folds);
    if (rows < 2)
        throw data_error("cross-validation needs at least 2 rows, and the table has {}",
                         count_of(rows, "row"));
    if (rows < count) feedback.note("with only {}, each is a fold of its own", count_of(rows, "row"));
}

}  // namespace id3
