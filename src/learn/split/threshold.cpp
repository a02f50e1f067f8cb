#include "learn/split/threshold.hpp"

#include <fmt/format.h>

#include <cmath>

#include "text/number.hpp"

namespace id3 {
namespace {

// The bits that it takes to point into a gap: log2 of how many such gaps would span the node's numbers.
// That count is rounded, so that gaps which are equal on paper tie, and is at most the node's rows.
ScaledImpurity gap_bits(const Scorer& scorer, NumberTallies filled, Code below, Code above) {
    const auto half_distance = [&](Code from, Code to) {
        return filled.numbers[to] / 2 - filled.numbers[from] / 2;
    };
    const double gaps =
        half_distance(filled.tallies.front().code, filled.tallies.back().code) / half_distance(below, above);
    return scorer.impurity().log2(static_cast<RowCount>(std::fmin(std::round(gaps), scorer.node_rows())));
}

}  // namespace

std::optional<Cut> best_cut(const Scorer& scorer, NumberTallies filled, TwoBranches& sides) {
    const Tallies tallies = filled.tallies;
    const Impurity& impurity = scorer.impurity();
    const bool charges_for_gaps = scorer.options().charges_for_gaps;
    sides.reset(scorer);
    Cut best;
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
            charges_for_gaps ? impurity.charge_for(gap_bits(scorer, filled, below, above) / 2) : 0;
        if (scorer.is_lower(remainder + for_gap, best.remainder))
            best = {below, above, remainder + for_gap, sides.branches(), for_gap};
    }
    if (cuts == 0) return std::nullopt;
    // Where gaps are charged, half is for pointing into the gap, and half for picking one of the cuts.
    if (scorer.options().charges_thresholds())
        best.charge += impurity.charge_for(impurity.log2(cuts) / (charges_for_gaps ? 2 : 1));
    return best;
}

double threshold_between(double low, double high) {
    // Halving first keeps numbers near the largest double finite.
    const double middle = low / 2 + high / 2;
    const double leeway = (high / 2 - low / 2) / 10;
    const auto fits = [&](double candidate) {
        return low <= candidate && candidate < high && std::abs(candidate - middle) <= leeway;
    };
    if (fits(0)) return 0;
    for (int decimals = 0; decimals < std::numeric_limits<double>::max_digits10; ++decimals) {
        const auto rounded = parse_number(fmt::format("{:.{}e}", middle, decimals));
        if (rounded && fits(*rounded)) return *rounded;
    }
    return low;  // no double lies between the two
}

}  // namespace id3
