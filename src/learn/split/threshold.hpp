// The best threshold of a numeric column, found in one scan of its values in order.
#pragma once

#include <cmath>

#include "learn/split/scorer.hpp"

namespace id3 {

// A contingency table whose codes index `numbers`.
template <Statistic S>
struct NumberTable {
    ContingencyTable<S> entries;
    std::span<const double> numbers;
};

template <Statistic S>
struct Cut {
    Code below = 0;  // the codes on either side of it
    Code above = 0;
    ScaledImpurity remainder = no_split;
    std::array<Branch<S>, 2> branches{};
    ScaledImpurity gap_penalty = 0;  // which is part of the remainder
    RowCount choices = 0;            // the cuts that it was chosen among
};

// The MDL penalty for choosing among `cuts` thresholds: log2(cuts) bits (Quinlan, 1996). With
// `penalises_gaps` it is half that, and the other half is replaced by a penalty that falls with the width of
// the gap.
template <Statistic S>
ScaledImpurity threshold_penalty(const Scorer<S>& scorer, RowCount cuts) {
    const GrowOptions& options = scorer.options();
    if (!options.penalises_gaps) return options.penalises_thresholds() ? scorer.mdl_penalty(cuts) : 0;
    return scorer.mdl_penalty(cuts, 2) + scorer.mdl_penalty(options.compared_columns);
}

template <Statistic S>
ScaledImpurity max_gap_penalty(const Scorer<S>& scorer) {
    return scorer.options().penalises_gaps ? scorer.mdl_penalty(S::rows_in(scorer.node_sum()), 2) : 0;
}

// How many gaps like this one would span the node's numbers. It is rounded, so that gaps which are equal on
// paper tie, and is at most the node's rows.
template <Statistic S>
RowCount gaps_like(const Scorer<S>& scorer, NumberTable<S> filled, Code below, Code above) {
    const auto half_distance = [&](Code from, Code to) {
        return filled.numbers[to] / 2 - filled.numbers[from] / 2;
    };
    const double gaps =
        half_distance(filled.entries.front().code, filled.entries.back().code) / half_distance(below, above);
    const RowCount rows = S::rows_in(scorer.node_sum());
    // Between bins, whose numbers are only edges, the ratio can be anything.
    return gaps >= 1 && gaps < rows ? static_cast<RowCount>(2 * gaps + 1) / 2 : rows;
}

// The cut with the least remainder; of equals, the lowest.
template <Statistic S>
std::optional<Cut<S>> best_cut(const Scorer<S>& scorer, NumberTable<S> filled,
                               typename TwoBranches<S>::Scratch& scratch) {
    const ContingencyTable<S> entries = filled.entries;
    const bool penalises_gaps = scorer.options().penalises_gaps;
    TwoBranches<S> sides(scorer, scratch);
    Cut<S> best;
    RowCount cuts = 0;
    for (std::size_t i = 0; i + 1 < entries.size(); ++i) {
        sides.move_to_first(entries[i]);
        const Code below = entries[i].code;
        const Code above = entries[i + 1].code;
        if (below == above) continue;
        const ScaledImpurity remainder = sides.remainder();
        cuts += remainder == no_split ? 0 : 1;
        if (!scorer.is_lower(remainder, best.remainder) || !sides.keeps_direction()) continue;
        const ScaledImpurity for_gap =
            penalises_gaps ? scorer.mdl_penalty(gaps_like(scorer, filled, below, above), 2) : 0;
        if (scorer.is_lower(remainder + for_gap, best.remainder))
            best = {below, above, remainder + for_gap, {sides.first(), sides.second()}, for_gap};
    }
    if (best.remainder == no_split) return std::nullopt;
    best.choices = cuts;
    return best;
}

// For the worked solution: all the cuts or, if they are too many, the chosen one and the few that gain most.
template <Statistic S>
TriedCuts cuts_tried(const Scorer<S>& scorer, NumberTable<S> filled,
                     typename TwoBranches<S>::Scratch& scratch, Code chosen) {
    constexpr std::size_t best_few = 5;
    const ContingencyTable<S> entries = filled.entries;
    TwoBranches<S> sides(scorer, scratch);
    std::vector<TriedCut> cuts;
    for (std::size_t i = 0; i + 1 < entries.size(); ++i) {
        sides.move_to_first(entries[i]);
        if (entries[i].code == entries[i + 1].code || sides.remainder() == no_split ||
            !sides.keeps_direction())
            continue;
        if (const auto score = scorer.score(std::array{sides.first(), sides.second()}))
            cuts.push_back({filled.numbers[entries[i].code], filled.numbers[entries[i + 1].code], *score});
    }
    const std::size_t count = cuts.size();
    if (count <= max_cuts_in_full) return {std::move(cuts), count};

    std::ranges::stable_sort(cuts, std::greater{}, [&](const TriedCut& cut) {
        return std::pair(cut.low == filled.numbers[chosen], cut.score.gain);
    });
    std::vector<TriedCut> best(cuts.begin(), cuts.begin() + best_few);
    std::ranges::sort(best, {}, &TriedCut::low);
    return {std::move(best), count};
}

}  // namespace id3
