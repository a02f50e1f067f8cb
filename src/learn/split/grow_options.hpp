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
    // If set, a node stays a leaf if it has less than one in so many parts of the root's error: the rows
    // outside its largest class, or its squared error.
    std::optional<std::size_t> parts_of_error{};
    bool records_steps = false;
    bool charges_for_gaps = false;    // a threshold pays under any criterion, and less in a wide gap
    bool charges_for_groups = false;  // a grouping pays for each value that it lists
    bool stops_at_a_loss = false;     // no split is made whose charge is above its gain
    std::uint32_t rival_columns =
        1;  // a threshold pays for being one column's among so many, if gaps are charged
    bool weighs_by_costs = true;  // if there are any
    Leaves leaves = Leaves::label;
    bool smooths = false;  // for means: splits are chosen on targets that were moved towards the node's line

    [[nodiscard]] bool has_room_to_split(std::size_t depth, std::size_t rows) const {
        return depth < max_depth && rows / 2 >= min_rows;
    }
    [[nodiscard]] bool is_worth_splitting(long double error, long double of_root) const {
        return !parts_of_error || error * static_cast<long double>(*parts_of_error) >= of_root;
    }
    [[nodiscard]] bool charges_thresholds() const {
        return charges_for_gaps || criterion == Criterion::gain_ratio;
    }
    bool operator==(const GrowOptions&) const = default;
};

}  // namespace id3
