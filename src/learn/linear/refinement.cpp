#include "learn/linear/refinement.hpp"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_reduce.h>

#include <algorithm>
#include <numeric>

namespace id3 {
namespace {

constexpr std::size_t rows_in_a_task = 4096;
constexpr std::size_t cells_of_a_small_problem = 500'000;
constexpr double harmless_condition = 100;

// Each step gains about as many digits as QR got right.
std::size_t steps_for(const Solution& solution, std::size_t rows) {
    const std::vector<Term>& terms = solution.design.terms;
    if (rows * terms.size() <= cells_of_a_small_problem) return 3;
    const bool is_curved = std::ranges::any_of(terms, [](const Term& term) { return term.power > 1; });
    return is_curved || solution.solver.condition() > harmless_condition ? 1 : 0;
}

DoubleDouble scaled_exactly(double number, const Scaling& scaling) {
    if (std::isnan(number)) return {};
    const DoubleDouble centred = exact_sum(number, -scaling.mean);
    return {centred.high / scaling.scale, centred.low / scaling.scale};
}

struct Factor {
    std::size_t term;
    DoubleDouble value;
};

// The row's terms, less the values of categories that it does not have.
void fill_row(std::vector<Factor>& into, const Design& design, const Cells& cells, std::size_t row) {
    const std::span<const Term> terms = design.terms;
    into.assign(1, {0, {1}});
    for (std::size_t i = 1; i < terms.size(); ++i) {
        const Term& term = terms[i];
        if (term.kind == Term::Kind::indicator) {
            const std::span<const Term> values(&term, std::to_address(std::ranges::upper_bound(
                                                          terms.subspan(i), term.column, {}, &Term::column)));
            if (const std::size_t place = place_of_value(values, cells, row); place < values.size())
                into.push_back({i + place, {1}});
            i += values.size() - 1;
        } else if (term.power == 1) {
            into.push_back(
                {i, scaled_exactly(cells.columns[term.column].numbers[row], design.scaling_of(term))});
        } else {
            into.push_back({i, into.back().value * into[into.size() + 1 - term.power].value});
        }
    }
}

DoubleDouble estimate_of(std::span<const Factor> factors, std::span<const DoubleDouble> coefficients) {
    DoubleDouble estimate;
    for (const auto& [term, value] : factors) estimate = estimate + value * coefficients[term];
    return estimate;
}

// Of the residuals r = Y - Xw, each times its weight.
struct Misfit {
    std::vector<DoubleDouble> gradient;  // Xᵀr, which is zero for the best coefficients
    DoubleDouble squares;                // rᵀr
};

Misfit misfit_of(std::span<const DoubleDouble> coefficients, const Design& design, const Selection& all,
                 const Scaling& target) {
    const Cells& cells = all.cells();
    const auto add_rows = [&](const tbb::blocked_range<std::size_t>& rows, Misfit misfit) {
        std::vector<Factor> factors;
        for (std::size_t row = rows.begin(); row < rows.end(); ++row) {
            fill_row(factors, design, cells, row);
            const DoubleDouble residual =
                scaled_exactly(cells.target.numbers[row], target) - estimate_of(factors, coefficients);
            const DoubleDouble weighted = residual * DoubleDouble{all.scaled_weight(static_cast<RowId>(row))};
            for (const auto& [term, value] : factors)
                misfit.gradient[term] = misfit.gradient[term] + value * weighted;
            misfit.squares = misfit.squares + residual * weighted;
        }
        return misfit;
    };
    const auto join = [](Misfit left, const Misfit& right) {
        std::ranges::transform(left.gradient, right.gradient, left.gradient.begin(), std::plus{});
        left.squares = left.squares + right.squares;
        return left;
    };
    return tbb::parallel_deterministic_reduce(tbb::blocked_range<std::size_t>(0, cells.rows, rows_in_a_task),
                                              Misfit{std::vector<DoubleDouble>(coefficients.size()), {}},
                                              add_rows, join);
}

}  // namespace

RefinedCoefficients refined(const Solution& solution, const Selection& all, const Scaling& target) {
    const LeastSquares& solver = solution.solver;
    RefinedCoefficients best{{}, solver.residual_squares()};
    for (const double coefficient : solution.in_term_order(solver.coefficients()))
        best.coefficients.push_back({coefficient});
    const std::size_t steps = steps_for(solution, all.rows().size());
    if (steps == 0) return best;

    std::vector<DoubleDouble> coefficients = best.coefficients;
    double least_excess = std::numeric_limits<double>::infinity();
    for (std::size_t step = 0; step <= steps; ++step) {
        const Misfit misfit = misfit_of(coefficients, solution.design, all, target);
        // The correction solves RᵀR d = Xᵀr, and promises to lower the squares by |Rd|².
        std::vector<double> gradient(coefficients.size());
        std::ranges::transform(misfit.gradient, gradient.begin(), &DoubleDouble::high);
        const std::vector<double> halfway = solver.solve_transposed(solution.in_solver_order(gradient));
        const double excess = std::inner_product(halfway.begin(), halfway.end(), halfway.begin(), 0.0);
        if (excess >= least_excess) break;
        least_excess = excess;
        best = {coefficients, misfit.squares.high};
        const std::vector<double> correction = solution.in_term_order(solver.solve(halfway));
        for (std::size_t i = 0; i < coefficients.size(); ++i)
            coefficients[i] = coefficients[i] + DoubleDouble{correction[i]};
    }
    return best;
}

std::vector<double> residuals_of(std::span<const DoubleDouble> coefficients, const Design& design,
                                 const Cells& cells, const Scaling& target) {
    std::vector<double> residuals(cells.rows);
    tbb::parallel_for(std::size_t{0}, cells.rows, rows_in_a_task, [&](std::size_t first) {
        std::vector<Factor> factors;
        for (std::size_t row = first; row < std::min(first + rows_in_a_task, cells.rows); ++row) {
            fill_row(factors, design, cells, row);
            const DoubleDouble actual = scaled_exactly(cells.target.numbers[row], target);
            residuals[row] = (actual - estimate_of(factors, coefficients)).high;
        }
    });
    return residuals;
}

}  // namespace id3
