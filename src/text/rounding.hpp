// Numbers that print short, because they are the doubles nearest to short decimals.
#pragma once

namespace id3 {

double rounded_to_digits(double number, int digits);

// With as few significant digits as keep it within `leeway`, but no fewer than `least_digits`. A number that
// is itself within the leeway has no digits worth keeping, and becomes 0.
double rounded_within(double number, double leeway, int least_digits = 1);

}  // namespace id3
