// Bounds on the remainder of the cuts inside bins, which rule out most bins and columns without a look at a
// row.
//
// Adding rows to a branch never lowers its scaled impurity, so leaving a bin out of both gives a quick bound.
// And impurity is concave in the sums, so a closer one lies at a corner of a box that holds those of every
// part of it.
#pragma once

#include <bit>

#include "learn/split/sweep.hpp"

namespace id3 {

template <Statistic S>
struct Bins {
    Tallies<S> filled;
    std::span<const double> floors;
};

// What is known of a column's best cut.
struct CutBounds {
    ScaledImpurity most_remainder = no_split;
    ScaledImpurity least_remainder = no_split;
    ScaledImpurity least_split_info = 0;
};

// Holds scratch memory, so each thread needs its own.
template <Statistic S>
class BinBounds {
public:
    // By the borders of the bins and the quick bound. The column must have no missing cell in the node.
    CutBounds roughly(const Scorer<S>& scorer, Tallies<S> filled);

    // Closer, and with the split information, given that the cut's remainder is at most that much.
    CutBounds closely(const Scorer<S>& scorer, Tallies<S> filled, ScaledImpurity most_remainder);

    // Marks the bins whose numbers must be seen, and says whether any cut's remainder may reach `ceiling`.
    bool choose_bins(const Scorer<S>& scorer, Bins<S> bins, ScaledImpurity ceiling,
                     std::vector<std::uint8_t>& is_open);

private:
    using Sum = typename S::Sum;

    struct BoundedBin {
        Code code;
        Sum before;
        Sum with_it;
        ScaledImpurity least;  // of the cuts in and beside it
    };

    static constexpr std::size_t most_classes_for_corners = 6;

    // Calls `visit` with each bin. It takes no pains over a bound that is above `ceiling`.
    template <typename Visit>
    void for_each_bin(const Scorer<S>& scorer, Tallies<S> filled, ScaledImpurity ceiling, const Visit& visit);

    // For the bin that the sweep has just passed. It is 0 where the corners tell nothing.
    static ScaledImpurity least_at_corners(const Scorer<S>& scorer, Sweep<S>& sweep, Tallies<S> bin);

    typename Sweep<S>::Scratch scratch_;
};

template <Statistic S>
CutBounds BinBounds<S>::roughly(const Scorer<S>& scorer, Tallies<S> filled) {
    Sweep<S> sweep(scorer, scratch_);
    ScaledImpurity most = no_split;
    ScaledImpurity least = no_split;
    ScaledImpurity below_bin = 0;
    for (std::size_t i = 0; i + 1 < filled.size(); ++i) {
        sweep.pass(filled[i]);
        least = std::min(least, below_bin + sweep.impurity_above());
        // A mask, since a branch would often be mispredicted.
        const ScaledImpurity if_border = -static_cast<ScaledImpurity>(filled[i].code != filled[i + 1].code);
        below_bin += (sweep.impurity_below() - below_bin) & if_border;
        most = std::min(most, (sweep.remainder() & if_border) | (no_split & ~if_border));
    }
    return {most, std::min(least, below_bin)};
}

template <Statistic S>
CutBounds BinBounds<S>::closely(const Scorer<S>& scorer, Tallies<S> filled, ScaledImpurity most_remainder) {
    const S& statistic = scorer.statistic();
    const Sum all = scorer.node_sum();
    const ScaledImpurity margin = statistic.rounding_margin(all);
    const auto split_info = [&](const Sum& below) {
        const ScaledImpurity exact =
            statistic.n_log_n(all) - statistic.n_log_n(below) - statistic.n_log_n(all - below);
        return std::max<ScaledImpurity>(exact - margin, 0);
    };
    CutBounds bounds{most_remainder, most_remainder, no_split};
    for_each_bin(scorer, filled, most_remainder + margin, [&](const BoundedBin& bin) {
        if (bin.least > most_remainder + margin) return;
        bounds.least_remainder = std::min(bounds.least_remainder, bin.least);
        // It is concave in the place of the cut, and so least at one end of the bin.
        bounds.least_split_info =
            std::min({bounds.least_split_info, split_info(bin.before), split_info(bin.with_it)});
    });
    return bounds;
}

template <Statistic S>
bool BinBounds<S>::choose_bins(const Scorer<S>& scorer, Bins<S> bins, ScaledImpurity ceiling,
                               std::vector<std::uint8_t>& is_open) {
    // A charge must see the ends of the column's range, and the cuts there that leave too few rows.
    const GrowOptions& options = scorer.options();
    const std::size_t end_rows =
        options.charges_thresholds()
            ? std::max<std::size_t>(options.min_rows - 1, options.charges_for_gaps ? 1 : 0)
            : 0;
    const RowCount rows = S::rows_in(scorer.node_sum()) - scorer.missing_rows();
    is_open.assign(bins.floors.size() + 1, 0);  // the last is for missing cells
    bool any = false;
    for_each_bin(scorer, bins.filled, ceiling, [&](const BoundedBin& bin) {
        any = any || bin.least <= ceiling;
        if (bin.least <= ceiling ||
            std::min(S::rows_in(bin.before), rows - S::rows_in(bin.with_it)) < end_rows)
            is_open[bin.code] = holds_one_number(bins.floors, bin.code) ? 0 : 1;
    });
    return any;
}

template <Statistic S>
template <typename Visit>
[[gnu::flatten]] void BinBounds<S>::for_each_bin(const Scorer<S>& scorer, Tallies<S> filled,
                                                 ScaledImpurity ceiling, const Visit& visit) {
    Sweep<S> sweep(scorer, scratch_);
    Branch<S> before = sweep.below();
    for (std::size_t first = 0, end = 1; end <= filled.size(); ++end) {
        sweep.pass(filled[end - 1]);
        if (end < filled.size() && filled[end].code == filled[first].code) continue;
        ScaledImpurity least = scorer.least_remainder(before, sweep.above());
        if (least <= ceiling)
            least = std::max(least, least_at_corners(scorer, sweep, filled.subspan(first, end - first)));
        visit(BoundedBin{filled[first].code, before.sum, sweep.below().sum, least});
        before = sweep.below();
        first = end;
    }
}

template <Statistic S>
ScaledImpurity BinBounds<S>::least_at_corners(const Scorer<S>& scorer, Sweep<S>& sweep, Tallies<S> bin) {
    ScaledImpurity least = no_split;
    if constexpr (S::tells_classes_apart) {
        if (bin.size() > most_classes_for_corners) return 0;
        // Each class lies wholly on one side. A Gray code visits the corners with one move each, and the last
        // move returns to the start.
        const unsigned corners = 1U << bin.size();
        for (unsigned step = 1, taken = 0; step <= corners; ++step) {
            const auto index = std::min(static_cast<std::size_t>(std::countr_zero(step)), bin.size() - 1);
            taken ^= 1U << index;
            (taken >> index & 1) != 0 ? sweep.take_back(bin[index]) : sweep.pass(bin[index]);
            least = std::min(least, scorer.least_remainder(sweep.below(), sweep.above()));
        }
    } else {
        const Sum& whole = bin.front().sum;
        // A side that weighs no more than the bin could be pulled anywhere.
        if (std::min(sweep.below().sum.mass - whole.mass, sweep.above().sum.mass) <= whole.mass) return 0;
        for (const Sum& part : S::extreme_parts(whole))
            least = std::min(least,
                             scorer.least_remainder({sweep.below().sum - part}, {sweep.above().sum + part}));
    }
    return least;
}

}  // namespace id3
