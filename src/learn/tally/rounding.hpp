// Which number in the gap between two neighbours becomes the threshold.
#pragma once

#include <span>

#include "table/dataset.hpp"

namespace id3 {

enum class Rounding {
    midway,    // the shortest decimal within 5% of the gap from its middle
    roundest,  // a multiple of the highest power of ten; of several, the nearest to the middle
    calendar,  // likewise the end of a year, a month, a day, an hour or a minute
};

// low <= result < high
double threshold_between(double low, double high, Rounding rounding = Rounding::midway);

// The threshold of the gap that `threshold` lies in, among those rows' numbers. Itself if one side is empty.
double centred(double threshold, std::span<const double> numbers, Rows rows, Rounding rounding);

}  // namespace id3
