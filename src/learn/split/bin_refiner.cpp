#include "learn/split/bin_refiner.hpp"

#include <bit>

#include "learn/split/bins.hpp"

namespace id3 {
namespace {

constexpr std::size_t most_classes_for_corners = 6;

ScaledImpurity least_remainder(const Scorer& scorer, const TwoBranches& sides) {
    return scorer.least_remainder(sides.branches()[0], sides.branches()[1]);
}

}  // namespace

NumberTallies BinRefiner::refine(const Scorer& scorer, const BinnedColumn& binned, ScaledImpurity ceiling) {
    if (ceiling != no_split) ceiling += scorer.impurity().rounding_margin(scorer.node_rows());
    if (!choose_bins(scorer, binned, ceiling)) return {};
    gather(binned);

    tallies_.clear();
    numbers_.clear();
    const auto add = [&](double number, ClassId label, RowCount rows) {
        const bool is_new = numbers_.empty() || numbers_.back() != number;
        if (is_new) numbers_.push_back(number);
        if (is_new || tallies_.back().label != label)
            tallies_.push_back({static_cast<Code>(numbers_.size() - 1), label, 0});
        tallies_.back().rows += rows;
    };
    auto cell = cells_.begin();
    for (const Tally& tally : binned.filled) {
        if (!is_open_[tally.code]) {
            add(binned.features[binned.column].floors[tally.code], tally.label, tally.rows);
            continue;
        }
        // The open bin's tallies together use up exactly its cells.
        for (RowCount i = 0; i < tally.rows; ++i, ++cell) add(cell->first, cell->second, 1);
    }
    return {tallies_, numbers_};
}

bool BinRefiner::choose_bins(const Scorer& scorer, const BinnedColumn& binned, ScaledImpurity ceiling) {
    is_open_.fill(false);
    sides_.reset(scorer);
    bool any = false;
    for (Tallies rest = binned.filled; !rest.empty();) {
        const Tallies bin = first_run(rest);
        rest = rest.subspan(bin.size());
        if (!may_reach(scorer, bin, ceiling)) continue;
        any = true;
        is_open_[bin.front().code] =
            !holds_one_number(binned.features[binned.column].floors, bin.front().code);
    }
    return any;
}

// Moves the bin from the second side to the first, and says whether a cut in or beside it may do.
bool BinRefiner::may_reach(const Scorer& scorer, Tallies bin, ScaledImpurity ceiling) {
    // Adding rows to a branch never lowers its scaled impurity, so leaving the bin out altogether gives a
    // bound.
    for (const Tally& tally : bin) sides_.take(scorer, tally, 1);
    bool reaches = least_remainder(scorer, sides_) <= ceiling;
    for (const Tally& tally : bin) sides_.put(scorer, tally, 0);
    if (!reaches || bin.size() > most_classes_for_corners) return reaches;

    // Impurity is concave in the counts, so it is least at a corner, where each class lies wholly on one
    // side. A Gray code visits the corners with one move each, and the last move returns to the start.
    reaches = false;
    const unsigned corners = 1U << bin.size();
    for (unsigned step = 1, moved = 0; step <= corners; ++step) {
        const auto index = std::min(static_cast<std::size_t>(std::countr_zero(step)), bin.size() - 1);
        moved ^= 1U << index;
        sides_.move(scorer, bin.subspan(index, 1), moved >> index & 1);
        reaches = reaches || least_remainder(scorer, sides_) <= ceiling;
    }
    return reaches;
}

void BinRefiner::gather(const BinnedColumn& binned) {
    cells_.clear();
    if (std::ranges::find(is_open_, true) == is_open_.end()) return;
    open_rows_.resize(binned.rows.size());
    RowId* end = open_rows_.data();
    binned.features.with_reader(binned.features[binned.column], [&](auto bin_at) {
        binned.features.for_each_row(binned.rows, [&](RowId row) {
            *end = row;
            end += is_open_[bin_at(row)] ? 1 : 0;
        });
    });
    const Buffer<double>& numbers = binned.features.data().cells.columns[binned.column].numbers;
    for (const RowId row : Rows(open_rows_.data(), end))
        cells_.emplace_back(numbers[row], binned.features.labels()[row]);
    std::ranges::sort(cells_);
}

}  // namespace id3
