// Wins back the digits that QR lost to rounding, by fitting what is left over in wide arithmetic.
#pragma once

#include "learn/linear/linear_problem.hpp"
#include "model/answer/double_double.hpp"

namespace id3 {

// For the scaled target.
struct RefinedCoefficients {
    std::vector<DoubleDouble> coefficients;
    double residual_squares = 0;
};

// `solution` must be that of all the rows. A large, well-conditioned one of degree 1 is left as it is.
RefinedCoefficients refined(const Solution& solution, const Selection& all, const Scaling& target);

// By row, and also for the scaled target.
std::vector<double> residuals_of(std::span<const DoubleDouble> coefficients, const Design& design,
                                 const Cells& cells, const Scaling& target);

}  // namespace id3
