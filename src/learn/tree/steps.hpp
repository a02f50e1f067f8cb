// What the search computed at one node, kept for the worked solution.
#pragma once

#include <vector>

#include "model/answer/class_counts.hpp"
#include "model/shape/split.hpp"

namespace id3 {

// One column's best split. The figures are for one row, in the criterion's own unit.
struct Trial {
    Split split{};
    std::vector<std::vector<ClassCount>> branches{};
    double gain = 0;  // before the charges
    double missing_charge = 0;
    double threshold_charge = 0;
    double split_info = 0;
    double average_gain = 0;  // of the node's columns, after their charges
    bool reaches_average_gain = false;

    [[nodiscard]] double charge() const { return missing_charge + threshold_charge; }
};

// One for each column that separates the node's rows.
using Trials = std::vector<Trial>;

}  // namespace id3
