// Makes a search over bins exact. A lower bound on the remainder of any cut inside a bin rules out most
// bins, and only the rows of the others are sorted by their real numbers.
#pragma once

#include <bit>
#include "learn/split/bins.hpp"
#include "learn/split/threshold.hpp"

namespace id3 {

template <Statistic S>
struct BinnedColumn {
    const Features& features;
    ColumnId column;
    Rows rows;
    Tallies<S> filled;  // by bin
};

template <Statistic S>
class BinRefiner {
public:
    // Every cut whose remainder is `ceiling` or less appears in the result, between its true neighbours.
    // The result is empty if there is no such cut.
    NumberTallies<S> refine(const Scorer<S>& scorer, const BinnedColumn<S>& binned, ScaledImpurity ceiling);

private:
    struct Cell {
        double number;
        ClassId label;
        [[no_unique_address]] decltype(std::declval<S>().of_row(0)) sum;
    };

    static constexpr std::size_t most_classes_for_corners = 6;

    [[nodiscard]] ScaledImpurity least_remainder(const Scorer<S>& scorer) const {
        return scorer.least_remainder(sides_.branches()[0], sides_.branches()[1]);
    }

    bool choose_bins(const Scorer<S>& scorer, const BinnedColumn<S>& binned, ScaledImpurity ceiling);
    bool may_reach(const Scorer<S>& scorer, Tallies<S> bin, ScaledImpurity ceiling);
    void gather(const S& statistic, const BinnedColumn<S>& binned);

    TwoBranches<S> sides_;
    std::array<bool, 256> is_open_{};
    Buffer<RowId> open_rows_;
    std::vector<Cell> cells_;  // of the open bins, sorted
    std::vector<Tally<S>> tallies_;
    std::vector<double> numbers_;
};

template <Statistic S>
NumberTallies<S> BinRefiner<S>::refine(const Scorer<S>& scorer, const BinnedColumn<S>& binned,
                                       ScaledImpurity ceiling) {
    if (ceiling != no_split) ceiling += scorer.statistic().rounding_margin(scorer.node_sum());
    if (!choose_bins(scorer, binned, ceiling)) return {};
    gather(scorer.statistic(), binned);

    tallies_.clear();
    numbers_.clear();
    const auto add = [&](double number, ClassId label, typename S::Sum sum) {
        const bool is_new = numbers_.empty() || numbers_.back() != number;
        if (is_new) numbers_.push_back(number);
        if (is_new || tallies_.back().label != label)
            tallies_.push_back({static_cast<Code>(numbers_.size() - 1), label, {}});
        tallies_.back().sum += sum;
    };
    auto cell = cells_.begin();
    std::int64_t rows_due = 0;  // an open bin's tallies together use up exactly its cells
    for (const Tally<S>& tally : binned.filled) {
        if (!is_open_[tally.code]) {
            add(binned.features[binned.column].floors[tally.code], tally.label, tally.sum);
            continue;
        }
        for (rows_due += S::rows_in(tally.sum); rows_due > 0; rows_due -= S::rows_in(cell++->sum))
            add(cell->number, cell->label, cell->sum);
    }
    return {tallies_, numbers_};
}

template <Statistic S>
bool BinRefiner<S>::choose_bins(const Scorer<S>& scorer, const BinnedColumn<S>& binned,
                                ScaledImpurity ceiling) {
    is_open_.fill(false);
    sides_.reset(scorer);
    bool any = false;
    for (Tallies<S> rest = binned.filled; !rest.empty();) {
        const Tallies<S> bin = first_run(rest);
        rest = rest.subspan(bin.size());
        if (!may_reach(scorer, bin, ceiling)) continue;
        any = true;
        is_open_[bin.front().code] =
            !holds_one_number(binned.features[binned.column].floors, bin.front().code);
    }
    return any;
}

// Moves the bin from the second side to the first, and says whether a cut in or beside it may do.
template <Statistic S>
bool BinRefiner<S>::may_reach(const Scorer<S>& scorer, Tallies<S> bin, ScaledImpurity ceiling) {
    // Adding rows to a branch never lowers its scaled impurity, so leaving the bin out altogether gives a
    // bound.
    for (const Tally<S>& tally : bin) sides_.take(scorer, tally, 1);
    bool reaches = least_remainder(scorer) <= ceiling;
    for (const Tally<S>& tally : bin) sides_.put(scorer, tally, 0);
    if (!reaches || !S::tells_classes_apart || bin.size() > most_classes_for_corners) return reaches;

    // Impurity is concave in the counts, so it is least at a corner, where each class lies wholly on one
    // side. A Gray code visits the corners with one move each, and the last move returns to the start.
    reaches = false;
    const unsigned corners = 1U << bin.size();
    for (unsigned step = 1, moved = 0; step <= corners; ++step) {
        const auto index = std::min(static_cast<std::size_t>(std::countr_zero(step)), bin.size() - 1);
        moved ^= 1U << index;
        sides_.move(scorer, bin.subspan(index, 1), moved >> index & 1);
        reaches = reaches || least_remainder(scorer) <= ceiling;
    }
    return reaches;
}

template <Statistic S>
void BinRefiner<S>::gather(const S& statistic, const BinnedColumn<S>& binned) {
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
        cells_.push_back({numbers[row], binned.features.labels()[row], statistic.of_row(row)});
    std::ranges::sort(cells_, {}, [](const Cell& cell) { return std::pair(cell.number, cell.label); });
}

}  // namespace id3
