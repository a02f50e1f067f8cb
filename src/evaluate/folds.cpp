#include "evaluate/folds.hpp"

#include <algorithm>
#include <random>

#include "text/message.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

// The standard's distributions differ between libraries, while the engine itself is specified.
using Random = std::mt19937_64;

double uniform(Random& random) {
    return static_cast<double>(random() >> 11) * 0x1p-53;
}

// Twelve uniform numbers have a variance of 1, and their sum is close to normal.
double roughly_normal(Random& random) {
    double sum = -6;
    for (int i = 0; i < 12; ++i) sum += uniform(random);
    return sum;
}

// How many of `marked` items are among `drawn` that are taken from `all`: the hypergeometric distribution.
std::size_t marked_among(std::size_t drawn, std::size_t marked, std::size_t all, Random& random) {
    constexpr std::size_t most_single_draws = 24;
    if (drawn > marked) std::swap(drawn, marked);  // which leaves the distribution as it is
    if (drawn <= most_single_draws) {
        std::size_t found = 0;
        for (std::size_t i = 0; i < drawn; ++i) found += random() % (all - i) < marked - found ? 1 : 0;
        return found;
    }
    const auto [n, k, total] =
        std::array{static_cast<double>(drawn), static_cast<double>(marked), static_cast<double>(all)};
    const double mean = n * k / total;
    const double spread = std::sqrt(mean * (total - k) / total * (total - n) / (total - 1));
    const double noise = spread * roughly_normal(random);
    const double found = std::floor(mean + noise + uniform(random));
    return static_cast<std::size_t>(std::clamp(found, std::max(0.0, n + k - total), n));
}

Code class_of(const Cells& cells, RowId row) {
    return cells.target.numbers.empty() ? cells.target.codes[row] : 0;
}

// Rounding the running total keeps the classes' parts from adding up to more or less than the share.
std::vector<std::size_t> parts_of(std::vector<std::size_t> class_rows, double share) {
    std::size_t before = 0;
    std::size_t taken = 0;
    for (std::size_t& rows : class_rows) {
        before += rows;
        const auto due = static_cast<std::size_t>(std::llround(share * static_cast<double>(before)));
        rows = std::min(due - taken, rows - 1);
        taken += rows;
    }
    return class_rows;
}

Codes recoded(const Codes& codes, std::span<const Code> new_code) {
    Codes result;
    for (std::size_t row = 0; row < codes.size(); ++row)
        result.push_back(codes[row] == missing_code ? missing_code : new_code[codes[row]]);
    return result;
}

void forget_unseen_values(ColumnInfo& info, Codes& kept, Codes& held_out) {
    if (info.is_ordered || info.date) return;  // their values are known without being seen
    std::vector<bool> is_seen(info.values.size());
    for (std::size_t row = 0; row < kept.size(); ++row) {
        if (kept[row] != missing_code) is_seen[kept[row]] = true;
    }
    // A column must keep some value, even if all its training cells are missing.
    const auto seen = static_cast<Code>(std::ranges::count(is_seen, true));
    if (seen == 0 || seen == info.values.size()) return;

    std::vector<std::string> values;
    std::vector<Code> new_code(info.values.size(), seen);
    for (Code code = 0; code < info.values.size(); ++code) {
        if (!is_seen[code]) continue;
        new_code[code] = static_cast<Code>(values.size());
        values.push_back(std::move(info.values[code]));
    }
    info.values = std::move(values);
    kept = recoded(kept, new_code);
    held_out = recoded(held_out, new_code);
}

}  // namespace

std::vector<std::size_t> rows_by_class(const Selection& selection) {
    std::vector<std::size_t> rows;
    for (const RowId row : selection.rows()) {
        const Code label = class_of(selection.cells(), row);
        rows.resize(std::max<std::size_t>(rows.size(), label + 1));
        rows[label] += selection.copies_of(row);
    }
    return rows;
}

Fold draw_rows(const Selection& selection, std::vector<std::size_t> wanted, std::uint64_t seed) {
    const Cells& cells = selection.cells();
    Random random(seed);
    std::vector<std::size_t> left = rows_by_class(selection);
    Buffer<RowCount> copies(cells.rows, 0);
    for (const RowId row : selection.rows()) {
        const Code label = class_of(cells, row);
        copies[row] =
            static_cast<RowCount>(marked_among(selection.copies_of(row), wanted[label], left[label], random));
        wanted[label] -= copies[row];
        left[label] -= selection.copies_of(row);
    }
    Selection test = Selection::of_copies(cells, std::move(copies));
    return {selection.without(test), std::move(test)};
}

Fold draw_in_proportion(const Selection& selection, std::size_t wanted, std::uint64_t seed) {
    std::vector<std::size_t> by_class = rows_by_class(selection);
    for (std::size_t& rows : by_class) rows = (rows * wanted + selection.size() - 1) / selection.size();
    return draw_rows(selection, std::move(by_class), seed);
}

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
    if (rows < count)
        feedback.note(Note::Code::few_rows, "with only {}, each is a fold of its own", count_of(rows, "row"));
}

Holdout hold_out(const Dataset& whole, double share, std::uint64_t seed) {
    const Selection all(whole.cells);
    const Fold fold = draw_rows(all, parts_of(rows_by_class(all), share), seed);
    if (fold.test.size() == 0) {
        throw data_error("{} sets none of the {} aside; give a larger share, or use {}", option::holdout,
                         count_of(all.size(), "row"), option::folds);
    }
    Cells held_out = fold.test.copied();
    Dataset data{whole.schema, fold.train.copied(), whole.row_counters, whole.left_out};
    for (ColumnId column = 0; column < data.schema.columns.size(); ++column) {
        forget_unseen_values(data.schema.columns[column], data.cells.columns[column].codes,
                             held_out.columns[column].codes);
    }
    return {std::move(data), std::move(held_out)};
}

}  // namespace id3
