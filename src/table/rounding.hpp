// Which number in the gap between two neighbours becomes the threshold.
#pragma once

#include <span>

#include "table/dataset.hpp"

namespace id3 {

enum class Rounding {
    midway,    // the shortest decimal within 5% of the gap from its middle
    roundest,  // a multiple of the highest power of ten; of several, the nearest to the middle
    calendar,  // the end of the longest period in the gap: a year, month, day, hour or minute
};

// low <= result < high
double threshold_between(double low, double high, Rounding rounding = Rounding::midway);

// Moves a threshold to the right place in the gap that it has among those rows. It stays if one side is
// empty.
double recentred_threshold(double threshold, std::span<const double> numbers, Rows rows, Rounding rounding);

}  // namespace id3
