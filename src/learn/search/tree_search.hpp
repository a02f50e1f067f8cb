// Looks for the tree of least loss that has no more than so many rules. Greedy growth takes the split that
// gains most at once. This judges a split by the tree that can be made of it.
#pragma once

#include "learn/search/plan.hpp"
#include "learn/search/referee.hpp"
#include "learn/search/scout.hpp"

namespace id3 {

// With no limit on any of these, the search is exhaustive over what the scout offers.
struct SearchEffort {
    std::size_t splits_tried = 6;     // at a node, each with a greedy tree below it
    std::size_t splits_followed = 1;  // the best of those, whose branches are then searched in turn
    std::size_t spare_rules = 1;      // that a branch may use beyond its share
    std::size_t work = 60'000'000;    // in cells looked at, after which nothing new is tried
};

struct SearchTask {
    const Features& features;
    const Selection& rows;
    Referee& referee;
    Scout scout;
    std::size_t max_rules = 0;
    std::size_t max_depth = limits::tree_depth;
    std::size_t min_rows = 1;
    SearchEffort effort{};
};

// The result loses no more on the task's rows than `start`, which must keep to the task's limits.
Plan best_plan(const SearchTask& task, const Plan& start);

}  // namespace id3
