// A split that one column offers, with its score.
#pragma once

#include "learn/split/threshold.hpp"

namespace id3 {

struct Candidate {
    ColumnId column = 0;
    SplitKind kind = SplitKind::value;
    Score score{};
    std::vector<Code> values{};
    double low = 0;  // the numbers on either side of a cut
    double high = 0;
    Rounding rounding = Rounding::midway;
    TriedCuts cuts{};  // empty unless steps are recorded
    // Found among the borders of bins only: the column's best gains at least this much.
    bool is_rough = false;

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
