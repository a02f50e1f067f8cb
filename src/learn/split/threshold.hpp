// The best place to cut a numeric column.
#pragma once

#include "learn/split/scorer.hpp"

namespace id3 {

// Tallies whose codes index `numbers`.
struct NumberTallies {
    Tallies tallies;
    std::span<const double> numbers;
};

struct Cut {
    Code below = 0;  // the codes on either side of it
    Code above = 0;
    ScaledImpurity remainder = no_split;
    std::array<Branch, 2> branches{};
    ScaledImpurity charge = 0;  // for saying which cut this is, if the options charge for that
};

// Of equal cuts, the lowest.
std::optional<Cut> best_cut(const Scorer& scorer, NumberTallies filled, TwoBranches& sides);

// The shortest decimal within 5% of the gap from the midpoint, with low <= result < high.
double threshold_between(double low, double high);

}  // namespace id3
