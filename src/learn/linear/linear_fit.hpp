// From a table to a fitted equation.
#pragma once

#include "learn/linear/linear_problem.hpp"
#include "model/answer/double_double.hpp"
#include "model/answer/equation.hpp"

namespace id3 {

struct LinearFit {
    Equation equation;
    Solution solution;
};

void require_degree(std::size_t degree);

// Throws unless the target varies and the terms are few enough.
void require_regression(const Dataset& data, std::size_t degree);

// `problem` must be that of all the rows.
LinearFit fit_linear(const Dataset& data, const LinearProblem& problem, std::size_t degree);

// (XᵀX)⁻¹ = FFᵀ in the original units. This is a column of F, times `factor`.
std::vector<DoubleDouble> inverse_root_column(const Solution& solution, std::size_t index, double factor);

}  // namespace id3
