// The best place to cut a numeric column.
#pragma once

#include "learn/scorer.hpp"

namespace id3 {

struct Cut {
    Code below = 0;  // the codes on either side of it
    Code above = 0;
    Cost cost = no_split;
    std::array<Branch, 2> branches{};
    Count rivals = 0;  // the cuts that were open to the search, this one included
};

// Of equal cuts, the lowest.
std::optional<Cut> best_cut(const Scorer& scorer, Tallies filled, TwoBranches& sides);

// The shortest decimal within 5% of the gap from the midpoint, with low <= result < high.
double threshold_between(double low, double high);

}  // namespace id3
