// The whole procedure for a scorecard. Cross-validation chooses how many rules it has.
#pragma once

#include "learn/points/card_search.hpp"
#include "learn/tune/tuner.hpp"
#include "model/rule_set.hpp"

namespace id3 {

struct PointsTraining {
    RuleSet model{};
    std::vector<double> unrounded{};  // by rule: its points before they were rounded
    std::size_t searched_rows = 0;    // fewer than all, if the table was sampled
    bool is_full = false;             // it has all the rules or conditions that it may have
    SizeTable sizes{};
    std::vector<SearchStep> steps{};  // that led to the rules, from the step that has none
};

// For classes, the objective must have a positive class.
PointsTraining train_points(const Schema& schema, const Selection& rows, const Objective& objective,
                            const Constraints& constraints, const TrainOptions& options,
                            const Feedback& feedback = {});

}  // namespace id3
