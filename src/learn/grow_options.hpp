// How one tree is grown, with every choice made.
#pragma once

#include <id3/options.hpp>
#include <limits>

#include "table/limits.hpp"

namespace id3 {

struct GrowOptions {
    Criterion criterion = Criterion::gain;
    Splits splits = Splits::multiway;
    std::size_t max_depth = limits::tree_depth;
    std::size_t min_rows = 1;
    std::size_t max_branches = std::numeric_limits<std::size_t>::max();
    bool records_steps = false;
    double cut_charge = 0;
    double group_charge = 0;
    bool needs_gain = false;
    int experiment = 0;
};

}  // namespace id3
