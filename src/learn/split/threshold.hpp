// The best place to cut a numeric column.
#pragma once

#include <cmath>

#include "learn/split/sweep.hpp"

namespace id3 {

// Tallies whose codes index `numbers`.
template <Statistic S>
struct NumberTallies {
    Tallies<S> tallies;
    std::span<const double> numbers;
};

template <Statistic S>
struct Cut {
    Code below = 0;  // the codes on either side of it
    Code above = 0;
    ScaledImpurity remainder = no_split;
    std::array<Branch<S>, 2> branches{};
    ScaledImpurity gap_charge = 0;  // which is part of the remainder
    RowCount choices = 0;           // the cuts that it was chosen among
};

// For picking one of so many cuts. Where gaps are charged, that costs half, and so does pointing into the
// gap.
template <Statistic S>
ScaledImpurity charge_for_cuts(const Scorer<S>& scorer, RowCount cuts) {
    const GrowOptions& options = scorer.options();
    if (!options.charges_for_gaps) return options.charges_thresholds() ? scorer.charge_to_choose(cuts) : 0;
    return scorer.charge_to_choose(cuts, 2) + scorer.charge_to_choose(options.rival_columns);
}

template <Statistic S>
ScaledImpurity most_gap_charge(const Scorer<S>& scorer) {
    return scorer.options().charges_for_gaps ? scorer.charge_to_choose(S::rows_in(scorer.node_sum()), 2) : 0;
}

// How many gaps like this one would span the node's numbers. It is rounded, so that gaps which are equal on
// paper tie, and is at most the node's rows.
template <Statistic S>
RowCount gaps_like(const Scorer<S>& scorer, NumberTallies<S> filled, Code below, Code above) {
    const auto half_distance = [&](Code from, Code to) {
        return filled.numbers[to] / 2 - filled.numbers[from] / 2;
    };
    const double gaps =
        half_distance(filled.tallies.front().code, filled.tallies.back().code) / half_distance(below, above);
    const RowCount rows = S::rows_in(scorer.node_sum());
    // Between bins, whose numbers are stand-ins, it can be anything.
    return gaps >= 1 && gaps < rows ? static_cast<RowCount>(2 * gaps + 1) / 2 : rows;
}

// Of equal cuts, the lowest.
template <Statistic S>
std::optional<Cut<S>> best_cut(const Scorer<S>& scorer, NumberTallies<S> filled,
                               typename Sweep<S>::Scratch& scratch) {
    const Tallies<S> tallies = filled.tallies;
    const bool charges_for_gaps = scorer.options().charges_for_gaps;
    Sweep<S> sweep(scorer, scratch);
    Cut<S> best;
    RowCount cuts = 0;
    for (std::size_t i = 0; i + 1 < tallies.size(); ++i) {
        sweep.pass(tallies[i]);
        const Code below = tallies[i].code;
        const Code above = tallies[i + 1].code;
        if (below == above) continue;
        const ScaledImpurity remainder = sweep.remainder();
        cuts += remainder == no_split ? 0 : 1;
        if (!scorer.is_lower(remainder, best.remainder)) continue;
        const ScaledImpurity for_gap =
            charges_for_gaps ? scorer.charge_to_choose(gaps_like(scorer, filled, below, above), 2) : 0;
        if (scorer.is_lower(remainder + for_gap, best.remainder))
            best = {below, above, remainder + for_gap, {sweep.below(), sweep.above()}, for_gap};
    }
    if (cuts == 0) return std::nullopt;
    best.choices = cuts;
    return best;
}

// One cut of the worked solution.
struct TriedCut {
    double low = 0;
    double high = 0;
    Score score{};
};

constexpr std::size_t most_cuts_in_full = 50;

struct TriedCuts {
    std::vector<TriedCut> listed{};  // ascending
    std::size_t count = 0;           // listed or not
};

// All of them or, of more than a page holds, the chosen one and the few that gain most.
template <Statistic S>
TriedCuts cuts_tried(const Scorer<S>& scorer, NumberTallies<S> filled, typename Sweep<S>::Scratch& scratch,
                     Code chosen) {
    constexpr std::size_t best_few = 5;
    const Tallies<S> tallies = filled.tallies;
    Sweep<S> sweep(scorer, scratch);
    std::vector<TriedCut> cuts;
    for (std::size_t i = 0; i + 1 < tallies.size(); ++i) {
        sweep.pass(tallies[i]);
        if (tallies[i].code == tallies[i + 1].code || sweep.remainder() == no_split) continue;
        if (const auto score = scorer.score(std::array{sweep.below(), sweep.above()}))
            cuts.push_back({filled.numbers[tallies[i].code], filled.numbers[tallies[i + 1].code], *score});
    }
    const std::size_t count = cuts.size();
    if (count <= most_cuts_in_full) return {std::move(cuts), count};

    std::ranges::stable_sort(cuts, std::greater{}, [&](const TriedCut& cut) {
        return std::pair(cut.low == filled.numbers[chosen], cut.score.gain);
    });
    std::vector<TriedCut> best(cuts.begin(), cuts.begin() + best_few);
    std::ranges::sort(best, {}, &TriedCut::low);
    return {std::move(best), count};
}

}  // namespace id3
