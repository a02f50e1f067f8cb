// The hyperparameters of growing one tree. The defaults are textbook ID3.
#pragma once

#include <cstdint>
#include <id3/options.hpp>
#include <limits>
#include <optional>

#include "table/limits.hpp"

namespace id3 {

// The evidence that missing cells behave unlike the filled ones of a branch, which chance gives once in 50
// times.
constexpr int bits_to_separate_missing = 4;

// An MDL (minimum description length) penalty subtracts from a split's gain the bits that it takes to say
// which split it is, so that a column does not win merely by offering many (Quinlan, 1996).
struct GrowOptions {
    Criterion criterion = Criterion::gain;
    Splits splits = Splits::multiway;
    std::size_t max_depth = limits::tree_depth;
    std::size_t min_rows = 1;  // at least two branches of a split must hold this many
    std::size_t max_branches = std::numeric_limits<std::size_t>::max();
    // If set, a node stays a leaf when its error is less than the root's divided by this.
    std::optional<std::size_t> error_divisor{};
    bool records_steps = false;           // keeps every figure, for the worked solution
    bool penalises_gaps = false;          // thresholds get an MDL penalty, which is lower in a wide gap
    bool penalises_groups = false;        // a group of categories gets an MDL penalty, or is cross-fitted
    bool separates_missing = false;       // see Scorer::may_separate
    bool stops_at_negative_gain = false;  // a node stays a leaf if the penalty exceeds the best gain
    // With `penalises_gaps`, a threshold's penalty also covers naming its column among this many.
    std::uint32_t compared_columns = 1;
    bool weighs_by_costs = true;  // weights each class by the cost of getting it wrong, if costs are given
    Leaves leaves = Leaves::label;
    bool smooths = false;     // for means: chooses splits on targets moved towards the node's linear model
    bool is_subtree = false;  // so Constraints::first does not apply to its root

    [[nodiscard]] bool penalises_thresholds() const {
        return penalises_gaps || criterion == Criterion::gain_ratio;
    }

    bool operator==(const GrowOptions&) const = default;
};

}  // namespace id3
