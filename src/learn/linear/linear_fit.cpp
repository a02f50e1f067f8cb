#include "learn/linear/linear_fit.hpp"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_reduce.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "model/equation.hpp"
#include "table/limits.hpp"
#include "text/message.hpp"
#include "text/phrase.hpp"
#include "text/wide_numbers.hpp"

namespace id3 {
namespace {

constexpr std::size_t rows_in_a_task = 4096;
constexpr std::size_t cells_of_a_small_problem = 500'000;
constexpr double harmless_condition = 100;

// The number of steps of iterative refinement. Each gains about as many digits as QR got right.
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
struct ResidualSums {
    std::vector<DoubleDouble> gradient;  // Xᵀr, which is zero for the best coefficients
    DoubleDouble squares;                // rᵀr
};

ResidualSums residual_sums_of(std::span<const DoubleDouble> coefficients, const Design& design,
                              const Selection& all, const Scaling& target) {
    const Cells& cells = all.cells();
    const auto add_rows = [&](const tbb::blocked_range<std::size_t>& rows, ResidualSums sums) {
        std::vector<Factor> factors;
        for (std::size_t row = rows.begin(); row < rows.end(); ++row) {
            fill_row(factors, design, cells, row);
            const DoubleDouble residual =
                scaled_exactly(cells.target.numbers[row], target) - estimate_of(factors, coefficients);
            const DoubleDouble weighted = residual * DoubleDouble{all.scaled_weight(static_cast<RowId>(row))};
            for (const auto& [term, value] : factors)
                sums.gradient[term] = sums.gradient[term] + value * weighted;
            sums.squares = sums.squares + residual * weighted;
        }
        return sums;
    };
    const auto join = [](ResidualSums left, const ResidualSums& right) {
        std::ranges::transform(left.gradient, right.gradient, left.gradient.begin(), std::plus{});
        left.squares = left.squares + right.squares;
        return left;
    };
    return tbb::parallel_deterministic_reduce(
        tbb::blocked_range<std::size_t>(0, cells.rows, rows_in_a_task),
        ResidualSums{std::vector<DoubleDouble>(coefficients.size()), {}}, add_rows, join);
}

// Iterative refinement: recovers the digits that QR lost to rounding, by fitting the residuals in
// double-double arithmetic. `solution` must be that of all the rows. A large, well-conditioned problem of
// degree 1 is left as it is.
RefinedCoefficients refined(const Solution& solution, const Selection& all, const Scaling& target) {
    const LeastSquares& solver = solution.solver;
    RefinedCoefficients best{{}, solver.residual_squares()};
    for (const double coefficient : solution.in_term_order(solver.coefficients()))
        best.coefficients.push_back({coefficient});
    const std::size_t steps = steps_for(solution, all.rows().size());
    if (steps == 0) return best;

    std::vector<DoubleDouble> coefficients = best.coefficients;
    double min_excess = std::numeric_limits<double>::infinity();
    for (std::size_t step = 0; step <= steps; ++step) {
        const ResidualSums sums = residual_sums_of(coefficients, solution.design, all, target);
        // The correction solves RᵀR d = Xᵀr, and promises to lower the squares by |Rd|².
        std::vector<double> gradient(coefficients.size());
        std::ranges::transform(sums.gradient, gradient.begin(), &DoubleDouble::high);
        const std::vector<double> halfway = solver.solve_transposed(solution.in_solver_order(gradient));
        const double excess = std::inner_product(halfway.begin(), halfway.end(), halfway.begin(), 0.0);
        if (excess >= min_excess) break;
        min_excess = excess;
        best = {coefficients, sums.squares.high};
        const std::vector<double> correction = solution.in_term_order(solver.solve(halfway));
        for (std::size_t i = 0; i < coefficients.size(); ++i)
            coefficients[i] = coefficients[i] + DoubleDouble{correction[i]};
    }
    return best;
}

// The residual of each row, for the scaled target.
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

// If the covariance matrix is FFᵀ, each standard error is the norm of a row of F. This adds one more column
// of F to those norms.
void add_to_norms(std::span<double> errors, std::span<const DoubleDouble> column) {
    for (std::size_t i = 0; i < errors.size(); ++i) {
        if (column[i].high != 0) errors[i] = std::hypot(errors[i], column[i].high);
    }
}

// (XᵀX)⁻¹ = FFᵀ. This is a column of F, times `factor`.
std::vector<DoubleDouble> inverse_root_column(const Solution& solution, std::size_t index, double factor) {
    std::vector<double> unit(index + 1);
    unit.back() = factor;
    std::vector<double> column = solution.solver.solve(std::move(unit));
    column.resize(solution.design.terms.size());
    return in_original_units(solution.design, solution.in_term_order(std::move(column)));
}

// The classical standard errors, by term and in the original units: the roots of the diagonal of σ²(XᵀX)⁻¹.
std::vector<double> classical_errors(const Solution& solution, double sigma) {
    std::vector<double> errors(solution.design.terms.size());
    for (std::size_t j = 0; j < errors.size(); ++j)
        add_to_norms(errors, inverse_root_column(solution, j, sigma));
    return errors;
}

// Adds the column of F that one row of S gives, where the middle of a sandwich is SᵀS. It takes the two
// solves of XᵀWX = RᵀR.
void add_sandwich_column(std::span<double> errors, const Solution& solution,
                         std::vector<double> row_of_middle, double factor) {
    const LeastSquares& solver = solution.solver;
    std::vector<double> solved =
        solver.solve(solver.solve_transposed(solution.in_solver_order(std::move(row_of_middle))));
    for (double& entry : solved) entry *= factor;
    add_to_norms(errors, in_original_units(solution.design, solution.in_term_order(std::move(solved))));
}

// Huber and White's, in the form HC1: the roots of the diagonal of
//
//   n/(n − k) × (XᵀWX)⁻¹ XᵀW diag(e²) WX (XᵀWX)⁻¹
//
// They do not assume that a heavier row is more precise. `residuals` are by row, for the scaled target.
// S is the triangle of X with each row multiplied by its weight and its residual, and F = (XᵀWX)⁻¹Sᵀ.
std::vector<double> sandwich_errors(const LinearProblem& problem, const Solution& solution,
                                    const Selection& all, std::span<const double> residuals) {
    const TriangularFactor middle =
        problem.factorised(all, [&](RowId row) { return all.scaled_weight(row) * residuals[row]; }, {});
    const std::vector<Term>& terms = solution.design.terms;
    std::vector<std::size_t> columns(terms.size());
    std::ranges::transform(terms, columns.begin(), [&](const Term& term) { return problem.column_of(term); });
    const auto rows = static_cast<double>(all.size());
    const double correction = std::sqrt(rows / (rows - static_cast<double>(terms.size())));

    std::vector<double> errors(terms.size());
    for (std::size_t row = 0; row < middle.size; ++row) {
        std::vector<double> entries(terms.size());
        std::ranges::transform(columns, entries.begin(),
                               [&](std::size_t column) { return middle.at(row, column); });
        add_sandwich_column(errors, solution, std::move(entries), correction * problem.target().scale);
    }
    return errors;
}

// `base_of` turns a cell into the number that a power raises.
template <typename BaseOf>
double term_value(const Term& term, const Cells& cells, std::size_t row, const BaseOf& base_of) {
    if (term.kind == Term::Kind::intercept) return 1;
    const Column& column = cells.columns[term.column];
    if (term.kind == Term::Kind::indicator) return column.codes[row] == term.value ? 1 : 0;
    return std::pow(base_of(column.numbers[row]), term.power);
}

double scaled_value_of(const Term& term, const Design& design, const Cells& cells, RowId row) {
    return term_value(term, cells, row, [&](double number) { return design.scaling_of(term)(number); });
}

// Liang and Zeger's cluster-robust errors, in the form CR1. S has a row for each group: the sum of its rows
// of X, each multiplied by its weight and its residual.
std::vector<double> clustered_errors(const Solution& solution, const Selection& all,
                                     std::span<const double> residuals, double scale) {
    const Cells& cells = all.cells();
    const std::vector<Term>& terms = solution.design.terms;
    Buffer<RowId> rows = all_rows(cells.rows);
    std::ranges::stable_sort(rows, {}, [&](RowId row) { return cells.groups[row]; });
    std::vector<double> errors(terms.size());
    std::vector<double> sums(terms.size());
    double groups = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const RowId row = rows[i];
        const GroupKey group = cells.groups[row];
        // Each copy of a row that has no group is a group of its own.
        const double lone_copies = group == no_group ? all.copies_of(row) : 1;
        const double factor = all.scaled_weight(row) * residuals[row] / std::sqrt(lone_copies);
        for (std::size_t term = 0; term < terms.size(); ++term)
            sums[term] += factor * scaled_value_of(terms[term], solution.design, cells, row);
        if (group != no_group && i + 1 < rows.size() && cells.groups[rows[i + 1]] == group) continue;
        add_sandwich_column(errors, solution, std::exchange(sums, std::vector<double>(terms.size())), scale);
        groups += lone_copies;
    }
    const auto count = static_cast<double>(all.size());
    for (double& error : errors)
        error *= std::sqrt(groups / (groups - 1) * (count - 1) / (count - static_cast<double>(terms.size())));
    return errors;
}

// Ten digits finer than any cell can be written, so this is rounding and not a small value.
constexpr double negligible = 1e-26;

Message how_to_shed_terms(const Schema& schema, std::size_t degree) {
    const std::span<const ColumnInfo> columns = schema.file_columns();
    const auto widest =
        std::ranges::max_element(columns, {}, [](const ColumnInfo& column) { return column.values.size(); });
    if (widest->values.size() > degree + 1) {
        return message("leave out columns with {}, such as {} with its {}", option::ignore,
                       in_quotes(widest->name), count_of(widest->values.size(), "value"));
    }
    return degree > 1 ? message("lower {}", option::degree)
                      : message("leave out columns with {}", option::ignore);
}

std::vector<DoubleDouble> in_target_units(std::vector<DoubleDouble> scaled, const Scaling& target) {
    for (DoubleDouble& coefficient : scaled) coefficient = coefficient * DoubleDouble{target.scale};
    scaled.front() = scaled.front() + DoubleDouble{target.mean};
    for (DoubleDouble& coefficient : scaled) {
        if (std::abs(coefficient.high) <= negligible * target.scale) coefficient = {};
    }
    return scaled;
}

std::vector<Coefficient> coefficients_of(const Schema& schema, const Equation& equation,
                                         const std::vector<DoubleDouble>& scaled) {
    const std::vector<DoubleDouble> estimates = in_original_units(equation.design, scaled);
    const std::vector<double> sizes = uncancelled_sizes(equation.design, equation.scaled_coefficients);
    std::vector<Coefficient> coefficients;
    for (std::size_t i = 0; i < estimates.size(); ++i) {
        if (!std::isfinite(sizes[i]) || (equation.scaled_coefficients[i] != 0 && !std::isnormal(sizes[i]))) {
            throw data_error(
                "the coefficient of {} is too large or too small to hold; write the numbers in other units, "
                "or lower {}",
                in_quotes(name_of(schema, equation.design.terms[i])), option::degree);
        }
        coefficients.push_back(
            {std::abs(estimates[i].high) <= negligible * sizes[i] ? 0 : estimates[i].high});
    }
    return coefficients;
}

// The squares that the mean alone leaves, in the units of the scaled target.
double total_squares(const Selection& all, const Scaling& target) {
    WideFloat sum = 0;
    WideFloat squares = 0;
    for (const RowId row : all.rows()) {
        const WideFloat scaled = target(all.cells().target.numbers[row]);
        sum += all.scaled_weight(row) * scaled;
        squares += all.scaled_weight(row) * scaled * scaled;
    }
    return static_cast<double>(squares - sum * sum / static_cast<WideFloat>(all.size()));
}

}  // namespace

void require_degree(std::size_t degree) {
    if (degree < 1 || degree > limits::degree)
        throw usage_error("{} needs a whole number from 1 to {}, not {}", option::degree, limits::degree,
                          degree);
}

void require_regression(const Dataset& data, std::size_t degree) {
    const Schema& schema = data.schema;
    require_degree(degree);
    if (degree > 1 && std::ranges::none_of(schema.columns, &ColumnInfo::is_numeric))
        throw usage_error("{} raises numeric columns, and this table has none; leave it out", option::degree);
    const std::size_t terms = count_terms(data, degree);
    if (const std::size_t rows = data.cells.amount().rows; terms > rows) {
        throw data_error("there are more terms ({}, with the intercept) than rows ({}); add rows, or {}",
                         with_commas(terms), with_commas(rows), how_to_shed_terms(schema, degree));
    }
    if (terms > limits::terms) {
        throw data_error("there are {}, and the limit is {}; {}", count_of(terms, "term"),
                         with_commas(limits::terms), how_to_shed_terms(schema, degree));
    }
    const std::span<const double> target = data.cells.target.numbers;
    if (std::ranges::adjacent_find(target, std::not_equal_to{}) == target.end()) {
        throw data_error(
            "the target {} is constant ({} in every row), so there is nothing to fit; name another target "
            "with {}",
            in_quotes(schema.target.name), format_number(target.front()), option::target);
    }
}

LinearFit fit_linear(const Dataset& data, const LinearProblem& problem, std::size_t degree) {
    Solution solution = problem.solve(degree);
    const Scaling& target = problem.target();
    const Selection all(data.cells);
    RefinedCoefficients best = refined(solution, all, target);
    const std::vector<DoubleDouble> scaled = in_target_units(best.coefficients, target);
    const auto rows = static_cast<double>(all.size());
    if (best.residual_squares <= negligible * negligible * rows) best.residual_squares = 0;

    Equation equation{.design = solution.design,
                      .rows = all.size(),
                      .target_mean = target.mean,
                      .r2 = std::max(0.0, 1 - best.residual_squares / total_squares(all, target)),
                      .rmse = std::sqrt(best.residual_squares / rows) * target.scale};
    for (const DoubleDouble& coefficient : scaled) equation.scaled_coefficients.push_back(coefficient.high);
    equation.coefficients = coefficients_of(data.schema, equation, scaled);
    return {std::move(equation), std::move(solution), std::move(best)};
}

void add_standard_errors(LinearFit& fit, const Dataset& data, const LinearProblem& problem) {
    auto& [equation, solution, best] = fit;
    if (equation.rows <= equation.coefficients.size()) return;
    const auto spare_rows = static_cast<double>(equation.rows - equation.coefficients.size());
    const Scaling& target = problem.target();
    const Cells& cells = data.cells;
    std::vector<double> errors;
    // An exact fit has errors of 0 by any formula, and its residuals are only rounding.
    if ((cells.weights.empty() && !data.schema.group) || best.residual_squares == 0) {
        errors = classical_errors(solution, std::sqrt(best.residual_squares / spare_rows) * target.scale);
    } else {
        const auto residuals = residuals_of(best.coefficients, solution.design, cells, target);
        errors = data.schema.group ? clustered_errors(solution, Selection(cells), residuals, target.scale)
                                   : sandwich_errors(problem, solution, Selection(cells), residuals);
    }
    for (std::size_t i = 0; i < errors.size(); ++i) {
        if (std::isfinite(errors[i])) equation.coefficients[i].std_error = errors[i];
    }
}

std::vector<RegressionTotals> cross_validate_degrees(const Dataset& data, const Folds& folds,
                                                     std::size_t highest, const Feedback& feedback) {
    const std::size_t terms = count_terms(data, highest);
    std::vector<RegressionTotals> by_degree(highest);
    feedback.begin_stage("cross-validating", (folds.size() - 1) * data.cells.rows);
    for (std::size_t index = 0; index < folds.size(); ++index) {
        const Fold fold = folds[index];
        if (terms > fold.train.size()) {
            throw data_error("{} leaves more terms ({}) than rows ({}) to fit; use more folds or fewer terms",
                             option::folds, with_commas(terms), with_commas(fold.train.size()));
        }
        const LinearProblem problem(data, fold.train, highest, feedback);
        for (std::size_t degree = 1; degree <= highest; ++degree) {
            const Solution solution = problem.solve(degree);
            const Predictor predictor(solution.design, problem.scaled_coefficients_of(solution));
            for (const RowId row : fold.test.rows()) {
                by_degree[degree - 1].record(data.cells.target.numbers[row],
                                             predictor.estimate(data.cells, row), problem.target().mean,
                                             fold.test.amount_of(row));
            }
        }
    }
    return by_degree;
}

namespace {

using Vector = NormalEquations::Vector;
using Matrix = NormalEquations::Matrix;

constexpr std::size_t max_terms_shown = 16;
constexpr std::size_t max_rows_shown = 20;

double value_of(const Term& term, const Design& design, const Cells& cells, std::size_t row) {
    return term_value(term, cells, row, [&](double number) {
        return std::isnan(number) ? design.scaling_of(term).mean : number;
    });
}

void add_outer_product(Matrix& sum, const Vector& vector, double weight) {
    for (std::size_t i = 0; i < vector.size(); ++i) {
        for (std::size_t j = 0; j < vector.size(); ++j) sum[i][j] += weight * vector[i] * vector[j];
    }
}

Matrix inverse_of(const Solution& solution, double mean_weight) {
    const std::size_t terms = solution.design.terms.size();
    Matrix inverse(terms, Vector(terms));
    for (std::size_t index = 0; index < terms; ++index) {
        Vector column;
        for (const DoubleDouble& entry : inverse_root_column(solution, index, 1))
            column.push_back(entry.high);
        add_outer_product(inverse, column, 1 / mean_weight);
    }
    // What is zero by hand should not show as rounding noise.
    for (std::size_t i = 0; i < terms; ++i) {
        for (std::size_t j = 0; j < terms; ++j) {
            if (std::abs(inverse[i][j]) < 1e-14 * std::sqrt(inverse[i][i]) * std::sqrt(inverse[j][j]))
                inverse[i][j] = 0;
        }
    }
    return inverse;
}

}  // namespace

NormalEquations normal_equations_of(const Solution& solution, const Cells& cells) {
    const Design& design = solution.design;
    const std::size_t terms = design.terms.size();
    if (terms > max_terms_shown) {
        throw usage_error("{} shows up to {} terms, and this model has {}; leave out columns with {}",
                          option::steps, max_terms_shown, terms, option::ignore);
    }
    NormalEquations equations{.xtx = Matrix(terms, Vector(terms)),
                              .xty = Vector(terms),
                              .inverse = inverse_of(solution, Selection(cells).mean_weight())};
    Vector x(terms);
    for (std::size_t row = 0; row < cells.rows; ++row) {
        const double y = cells.target.numbers[row];
        const auto [copies, weight] = cells.amount_of(row);
        for (std::size_t i = 0; i < terms; ++i) {
            x[i] = value_of(design.terms[i], design, cells, row);
            equations.xty[i] += weight * x[i] * y;
        }
        add_outer_product(equations.xtx, x, weight);
        for (std::size_t copy = 0; copy < copies && equations.x.size() < max_rows_shown; ++copy) {
            equations.x.push_back(x);
            equations.y.push_back(y);
            if (!cells.weights.empty()) equations.w.push_back(weight);
        }
    }
    return equations;
}

}  // namespace id3
