// An axis of a plot: a range of numbers with round ticks.
#pragma once

#include <string>
#include <vector>

#include "table/extent.hpp"

namespace id3 {

struct Tick {
    double share = 0;
    std::string label;
};

class Axis {
public:
    enum class Scale {
        numbers,
        dates,
        shares,     // as percentages
        whole,      // no tick falls between two whole numbers
        doublings,  // the numbers are logarithms to base 2
    };

    explicit Axis(Extent extent, Scale scale = Scale::numbers);

    // From 0 at the start of the axis to 1 at its end.
    [[nodiscard]] double share(double number) const;
    [[nodiscard]] std::vector<Tick> ticks(int most) const;

private:
    // Long, so that the margins of the widest extent do not overflow.
    long double start_;
    long double length_;
    Scale scale_;
};

}  // namespace id3
