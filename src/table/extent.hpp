// The least and the greatest of some numbers.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

namespace id3 {

struct Extent {
    double least = std::numeric_limits<double>::infinity();
    double most = -std::numeric_limits<double>::infinity();

    void include(double number) {
        if (!std::isfinite(number)) return;
        least = std::min(least, number);
        most = std::max(most, number);
    }

    bool operator==(const Extent&) const = default;
};

}  // namespace id3
