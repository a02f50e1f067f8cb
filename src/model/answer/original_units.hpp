// From the weights of centred and scaled terms to the coefficients of the columns as they were written.
#pragma once

#include "model/answer/design.hpp"
#include "model/answer/wide.hpp"

namespace id3 {

// Multiplies out each ((x - mean) / scale)^k. The parts cancel heavily, hence the wide numbers.
std::vector<Wide> in_original_units(const Design& design, std::vector<Wide> weights);
std::vector<Wide> in_original_units(const Design& design, std::span<const double> weights);

// What each coefficient would be if none of its parts cancelled: the yardstick for its rounding error.
std::vector<double> uncancelled_sizes(Design design, std::vector<double> weights);

}  // namespace id3
