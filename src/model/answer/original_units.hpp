// From the coefficients of centred and scaled terms to those of the columns as they were written.
#pragma once

#include "model/answer/design.hpp"
#include "model/answer/double_double.hpp"

namespace id3 {

// Multiplies out each ((x - mean) / scale)^k. The parts cancel heavily, hence the wide numbers.
std::vector<DoubleDouble> in_original_units(const Design& design, std::vector<DoubleDouble> coefficients);
std::vector<DoubleDouble> in_original_units(const Design& design, std::span<const double> coefficients);

// What each coefficient would be if none of its parts cancelled: the yardstick for its rounding error.
std::vector<double> uncancelled_sizes(Design design, std::vector<double> coefficients);

}  // namespace id3
