// The type, the counts, the bands and the strength of each column of a table.
#pragma once

#include <id3/summary.hpp>

#include "model/class_counts.hpp"
#include "table/selection.hpp"
#include "text/feedback.hpp"

namespace id3 {

// What the columns are measured against.
struct DescribedTarget {
    std::optional<ClassId> positive{};
};

// Of the table's columns, those that reading left out, its group and any target, in no particular order.
// `rows` are all of its rows.
std::vector<TableSummary::Column> summarize_columns(const Dataset& data, const Selection& rows,
                                                    const std::optional<DescribedTarget>& target,
                                                    const Feedback& feedback);

// The target's mean over some of the rows, or else the rate of the positive class or of their commonest.
struct Outcome {
    double figure = 0;
    std::optional<ClassId> label{};
};
Outcome outcome_among(const Selection& rows, Rows some, std::optional<ClassId> positive);

}  // namespace id3
