// How two models differ on the same rows. Luck in the choice of rows hits both alike, so the difference is
// measured row by row, and is far more certain than the two models' own intervals suggest.
#pragma once

#include <id3/metrics.hpp>

#include "model/rule_set.hpp"

namespace id3 {

// What one model made of one row.
struct RowResult {
    AnswerId given = overall_answer;
    ClassId label = 0;  // the actual class, as Metrics::per_class numbers them
    double actual = 0;  // these two are for numbers
    double estimate = 0;
    Amount amount{};
    GroupKey group = no_group;
};

struct MeasuredModel {
    const RuleSet& model;
    Metrics metrics{};
    std::vector<RowResult> rows{};
};

// Both must have the same rows.
ComparisonFigures compare_results(const MeasuredModel& first, const MeasuredModel& second);

}  // namespace id3
