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
    // Prefers thresholds in wide gaps, charges each under any criterion, and makes no split at a loss.
    bool is_wary = false;

    [[nodiscard]] bool charges_thresholds() const { return is_wary || criterion == Criterion::gain_ratio; }
    bool operator==(const GrowOptions&) const = default;
};

}  // namespace id3
