// A number held as the sum of two doubles, which gives about 32 digits on any processor.
#pragma once

#include <cmath>

namespace id3 {

struct DoubleDouble {
    double high = 0;  // the nearest double
    double low = 0;   // what that leaves over
};

inline DoubleDouble exact_sum(double a, double b) {
    const double sum = a + b;
    const double share_of_b = sum - a;
    return {sum, (a - (sum - share_of_b)) + (b - share_of_b)};
}

inline DoubleDouble operator+(DoubleDouble a, DoubleDouble b) {
    const DoubleDouble highs = exact_sum(a.high, b.high);
    return exact_sum(highs.high, highs.low + (a.low + b.low));
}

inline DoubleDouble operator-(DoubleDouble a, DoubleDouble b) {
    return a + DoubleDouble{-b.high, -b.low};
}

inline DoubleDouble operator*(DoubleDouble a, DoubleDouble b) {
    const double product = a.high * b.high;
    const double rounding = std::fma(a.high, b.high, -product);
    return exact_sum(product, rounding + (a.high * b.low + a.low * b.high));
}

}  // namespace id3
