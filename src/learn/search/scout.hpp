// Offers the splits that greedy growth thinks best, for a search to try out.
#pragma once

#include <functional>

#include "learn/split/grow_options.hpp"
#include "learn/tally/features.hpp"
#include "model/shape/split.hpp"
#include "table/selection.hpp"

namespace id3 {

struct Offer {
    Split split;      // in two
    double gain = 0;  // over all its rows, so that the offers of different nodes compare
};

// At most `count` splits of the rows, the best first. Holds scratch memory, so each thread needs its own.
using Scout = std::function<std::vector<Offer>(Rows rows, std::size_t count)>;

// One that offers each column's best split. It refers to all three.
Scout scout_for(const Features& features, const Selection& selection, const GrowOptions& options);

}  // namespace id3
