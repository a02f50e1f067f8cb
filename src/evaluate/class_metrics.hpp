// A classifier's metrics, from the totals of its answers.
#pragma once

#include <id3/metrics.hpp>

#include "evaluate/class_totals.hpp"

namespace id3 {

// What is known of the test rows beside their totals.
struct TestRows {
    std::vector<std::string> labels;  // the model's classes, then any that only these rows have
    bool are_weighted = false;
};

// `single_answer` is the best class to give to all the training rows, for the baseline's cost.
Metrics metrics_of(const ClassTotals& totals, const TestRows& rows, const Objective& objective,
                   ClassId single_answer);

// With those of each rule, if one rule gives each answer.
Metrics metrics_of(const ClassEvaluator& evaluator, const TestRows& rows);

// A classifier's counts are enough to give its metrics on its own training rows.
Metrics training_metrics(const RuleSet& model);

}  // namespace id3
