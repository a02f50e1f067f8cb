// How far the coefficients of a fit might be off. All are by term, and in the original units.
#pragma once

#include "learn/linear/linear_problem.hpp"
#include "model/answer/double_double.hpp"

namespace id3 {

// (XᵀX)⁻¹ = FFᵀ. This is a column of F, times `factor`.
std::vector<DoubleDouble> inverse_root_column(const Solution& solution, std::size_t index, double factor);

// The roots of the diagonal of σ²(XᵀX)⁻¹.
std::vector<double> classical_errors(const Solution& solution, double sigma);

// Huber and White's, in the form HC1: the roots of the diagonal of
//
//   n/(n − k) × (XᵀWX)⁻¹ XᵀW diag(e²) WX (XᵀWX)⁻¹
//
// They do not assume that a heavier row is more precise. `residuals` are by row, for the scaled target.
std::vector<double> sandwich_errors(const LinearProblem& problem, const Solution& solution,
                                    const Selection& all, std::span<const double> residuals);

}  // namespace id3
