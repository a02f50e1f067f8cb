// From a table to a fitted equation, with its standard errors, cross-validation and worked solution.
#pragma once

#include "evaluate/folds.hpp"
#include "evaluate/regression_metrics.hpp"
#include "learn/linear/linear_problem.hpp"
#include "model/double_double.hpp"
#include "model/equation.hpp"

namespace id3 {

// Coefficients for the scaled target.
struct RefinedCoefficients {
    std::vector<DoubleDouble> coefficients;
    double residual_squares = 0;
};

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

// Adds cluster-robust standard errors if the table has a group, sandwich (Huber-White) ones if its rows have
// weights, and otherwise classical ones.
void add_standard_errors(LinearFit& fit, const Dataset& data, const LinearProblem& problem);

// The cross-validated metrics of each degree from 1 up. Every fold learns its own means and reference values.
std::vector<RegressionTotals> cross_validate_degrees(const Dataset& data, const Folds& folds,
                                                     std::size_t highest, const Feedback& feedback);

// The matrices of θ = (XᵀX)⁻¹XᵀY in the original units, for a student to check. The fit does not use them.
struct NormalEquations {
    using Vector = std::vector<double>;
    using Matrix = std::vector<Vector>;  // by row

    Matrix x{};  // only the first rows of a long table
    Vector y{};  // of the same rows
    Vector w{};  // their weights, if any; the products below then have W in the middle
    Matrix xtx{};
    Vector xty{};
    Matrix inverse{};
};

// Throws if there are too many terms to show.
NormalEquations normal_equations_of(const Solution& solution, const Cells& cells);

}  // namespace id3
