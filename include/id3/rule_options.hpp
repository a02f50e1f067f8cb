// What the rules are for, beside how they are grown.
#pragma once

#include <id3/input.hpp>
#include <id3/options.hpp>

namespace id3 {

/// What it costs to answer `predicted` for a row of the class `actual`. Any other mistake costs 1.
struct Cost {
    std::string actual{};
    std::optional<std::string> predicted{};  ///< Unset for any wrong answer.
    double cost = 1;
};

/// All that decides a tree, a rule list or a scorecard. Give costs in one of the three ways at most.
struct RuleOptions {
    TrainOptions train{};
    std::optional<std::string> positive{};  ///< Grow the rules for this class's rate, and rank them by it.
    std::vector<Cost> costs{};
    bool balanced_costs = false;        ///< Each class costs the same in all.
    std::optional<Input> costs_file{};  ///< With the columns actual, predicted and cost.
    std::optional<Input>
        validation{};  ///< The rows for Pruning::reduced_error, in place of a third of the table.

    std::optional<std::string> first{};  ///< The root of the tree tests this column, and pruning leaves it.
    /// All else equal, the mean or the rate never falls as one of these numeric or ordered columns rises. The
    /// rate is that of `positive`, or else of the later of two classes.
    std::vector<std::string> rising{};
    std::vector<std::string> falling{};  ///< Likewise, it never rises.
};

}  // namespace id3
