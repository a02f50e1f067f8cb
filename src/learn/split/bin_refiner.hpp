// Makes a search over bins exact. A lower bound on the remainder of any cut inside a bin rules out most
// bins, and only the rows of the others are sorted by their real numbers.
#pragma once

#include "learn/split/threshold.hpp"

namespace id3 {

struct BinnedColumn {
    const Features& features;
    ColumnId column;
    Rows rows;
    Tallies filled;  // by bin
};

class BinRefiner {
public:
    // Every cut whose remainder is `ceiling` or less appears in the result, between its true neighbours.
    // The result is empty if there is no such cut.
    NumberTallies refine(const Scorer& scorer, const BinnedColumn& binned, ScaledImpurity ceiling);

private:
    bool choose_bins(const Scorer& scorer, const BinnedColumn& binned, ScaledImpurity ceiling);
    bool may_reach(const Scorer& scorer, Tallies bin, ScaledImpurity ceiling);
    void gather(const BinnedColumn& binned);

    TwoBranches sides_;
    std::array<bool, 256> is_open_{};
    Buffer<RowId> open_rows_;
    std::vector<std::pair<double, ClassId>> cells_;  // of the open bins, sorted
    std::vector<Tally> tallies_;
    std::vector<double> numbers_;
};

}  // namespace id3
