#include "learn/linear/standard_errors.hpp"

#include <algorithm>
#include <cmath>

#include "model/answer/original_units.hpp"

namespace id3 {
namespace {

// If the covariance is FFᵀ, each error is the length of a row of F. This takes in one more column of F.
void lengthen(std::span<double> errors, std::span<const DoubleDouble> column) {
    for (std::size_t i = 0; i < errors.size(); ++i) {
        if (column[i].high != 0) errors[i] = std::hypot(errors[i], column[i].high);
    }
}

}  // namespace

std::vector<DoubleDouble> inverse_root_column(const Solution& solution, std::size_t index, double factor) {
    std::vector<double> unit(index + 1);
    unit.back() = factor;
    std::vector<double> column = solution.solver.solve(std::move(unit));
    column.resize(solution.design.terms.size());
    return in_original_units(solution.design, solution.in_term_order(std::move(column)));
}

std::vector<double> classical_errors(const Solution& solution, double sigma) {
    std::vector<double> errors(solution.design.terms.size());
    for (std::size_t j = 0; j < errors.size(); ++j) lengthen(errors, inverse_root_column(solution, j, sigma));
    return errors;
}

// The middle of the sandwich is SᵀS, where S is the triangle of X with each row multiplied by its weight and
// its residual. So F = (XᵀWX)⁻¹Sᵀ, and each row of S gives a column of F by the two solves of XᵀWX = RᵀR.
std::vector<double> sandwich_errors(const LinearProblem& problem, const Solution& solution,
                                    const Selection& all, std::span<const double> residuals) {
    const Triangle middle =
        problem.factorised(all, [&](RowId row) { return all.scaled_weight(row) * residuals[row]; }, {});
    const std::vector<Term>& terms = solution.design.terms;
    std::vector<std::size_t> columns(terms.size());
    std::ranges::transform(terms, columns.begin(), [&](const Term& term) { return problem.column_of(term); });
    const auto rows = static_cast<double>(all.size());
    const double correction = std::sqrt(rows / (rows - static_cast<double>(terms.size())));

    const LeastSquares& solver = solution.solver;
    std::vector<double> errors(terms.size());
    for (std::size_t row = 0; row < middle.size; ++row) {
        std::vector<double> entries(terms.size());
        std::ranges::transform(columns, entries.begin(),
                               [&](std::size_t column) { return middle.at(row, column); });
        std::vector<double> solved =
            solver.solve(solver.solve_transposed(solution.in_solver_order(std::move(entries))));
        for (double& entry : solved) entry = entry * correction * problem.target().scale;
        lengthen(errors, in_original_units(solution.design, solution.in_term_order(std::move(solved))));
    }
    return errors;
}

}  // namespace id3
