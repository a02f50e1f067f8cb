// From a table to a fitted equation.
#pragma once

#include "learn/linear/linear_problem.hpp"
#include "learn/linear/refinement.hpp"
#include "model/answer/equation.hpp"

namespace id3 {

struct LinearFit {
    Equation equation;
    Solution solution;
    RefinedCoefficients refined;
};

void require_degree(std::size_t degree);

// Throws unless the target varies and the terms are few enough.
void require_regression(const Dataset& data, std::size_t degree);

// `problem` must be that of all the rows.
LinearFit fit_linear(const Dataset& data, const LinearProblem& problem, std::size_t degree);

// Sandwich errors if the rows have weights, which takes another pass over them, and otherwise classical ones.
void add_standard_errors(LinearFit& fit, const Cells& cells, const LinearProblem& problem);

}  // namespace id3
