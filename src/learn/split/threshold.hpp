// The best place to cut a numeric column.
#pragma once

#include <cmath>
#include "learn/split/scorer.hpp"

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
    ScaledImpurity charge = 0;  // for saying which cut this is, if the options charge for that
};

// How many gaps like this one would span the node's numbers. It is rounded, so that gaps which are equal on
// paper tie, and is at most the node's rows.
template <Statistic S>
RowCount gaps_like(const Scorer<S>& scorer, NumberTallies<S> filled, Code below, Code above) {
    const auto half_distance = [&](Code from, Code to) {
        return filled.numbers[to] / 2 - filled.numbers[from] / 2;
    };
    const double gaps =
        half_distance(filled.tallies.front().code, filled.tallies.back().code) / half_distance(below, above);
    return static_cast<RowCount>(std::fmin(std::round(gaps), S::rows_in(scorer.node_sum())));
}

// Of equal cuts, the lowest.
template <Statistic S>
std::optional<Cut<S>> best_cut(const Scorer<S>& scorer, NumberTallies<S> filled, TwoBranches<S>& sides) {
    const Tallies<S> tallies = filled.tallies;
    const bool charges_for_gaps = scorer.options().charges_for_gaps;
    sides.reset(scorer);
    Cut<S> best;
    RowCount cuts = 0;
    for (std::size_t i = 0; i + 1 < tallies.size(); ++i) {
        sides.move(scorer, tallies.subspan(i, 1), 0);
        const Code below = tallies[i].code;
        const Code above = tallies[i + 1].code;
        if (below == above) continue;
        const ScaledImpurity remainder = sides.remainder(scorer);
        cuts += remainder == no_split ? 0 : 1;
        if (!scorer.is_lower(remainder, best.remainder)) continue;
        const ScaledImpurity for_gap =
            charges_for_gaps ? scorer.charge_to_choose(gaps_like(scorer, filled, below, above), 2) : 0;
        if (scorer.is_lower(remainder + for_gap, best.remainder))
            best = {below, above, remainder + for_gap, sides.branches(), for_gap};
    }
    if (cuts == 0) return std::nullopt;
    // Where gaps are charged, half is for pointing into the gap, and half for picking one of the cuts.
    if (scorer.options().charges_thresholds())
        best.charge += scorer.charge_to_choose(cuts, charges_for_gaps ? 2 : 1);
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
TriedCuts cuts_tried(const Scorer<S>& scorer, NumberTallies<S> filled, TwoBranches<S>& sides, Code chosen) {
    constexpr std::size_t best_few = 5;
    const Tallies<S> tallies = filled.tallies;
    sides.reset(scorer);
    std::vector<TriedCut> cuts;
    for (std::size_t i = 0; i + 1 < tallies.size(); ++i) {
        sides.move(scorer, tallies.subspan(i, 1), 0);
        if (tallies[i].code == tallies[i + 1].code || sides.remainder(scorer) == no_split) continue;
        if (const auto score = scorer.score(sides.branches()))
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
