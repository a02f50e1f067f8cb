// A split that one column offers, with its score.
#pragma once

#include "learn/split/threshold.hpp"

namespace id3 {

// What a search over bins has left open. The candidate's score is then the least that its best can have.
struct Doubt {
    bool has_no_cut = false;       // only the borders of bins were tried, so there is no split yet
    ScaledImpurity of_cut = 0;     // how much more a cut inside a bin may gain
    ScaledImpurity of_charge = 0;  // how much less it may be charged, since some numbers may repeat
    RowCount most_numbers = 0;     // different ones, which it is charged for

    [[nodiscard]] ScaledImpurity in_all() const { return of_cut + of_charge; }
};

struct Candidate {
    ColumnId column = 0;
    SplitKind kind = SplitKind::value;
    Score score{};
    std::vector<Code> values{};
    double low = 0;  // the numbers on either side of a cut
    double high = 0;
    Rounding rounding = Rounding::midway;
    TriedCuts cuts{};  // empty unless steps are recorded
    Doubt doubt{};

    [[nodiscard]] bool is_exact() const { return !doubt.has_no_cut && doubt.of_charge == 0; }
    [[nodiscard]] ScaledImpurity most_gain() const { return score.gain + doubt.in_all(); }

    // Left until needed, because choosing the threshold's digits is slow.
    [[nodiscard]] Split split() const {
        return {column, kind, kind == SplitKind::threshold ? threshold_between(low, high, rounding) : 0,
                values, score.missing_branch};
    }

    [[nodiscard]] Split split_at(const TriedCut& cut) const {
        return {column,
                SplitKind::threshold,
                threshold_between(cut.low, cut.high, rounding),
                {},
                cut.score.missing_branch};
    }
};

}  // namespace id3
