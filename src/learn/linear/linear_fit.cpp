#include "learn/linear/linear_fit.hpp"

#include <algorithm>

#include "learn/linear/standard_errors.hpp"
#include "model/answer/original_units.hpp"
#include "table/limits.hpp"
#include "text/fail.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

// Ten digits finer than any cell can be written, so this is rounding and not a small value.
constexpr double dust = 1e-26;

std::string how_to_shed_terms(const Schema& schema, std::size_t degree) {
    const std::span<const ColumnInfo> columns = schema.file_columns();
    const auto widest =
        std::ranges::max_element(columns, {}, [](const ColumnInfo& column) { return column.values.size(); });
    if (widest->values.size() > degree + 1) {
        return fmt::format("leave out columns with {}, such as {} with its {}", option::ignore,
                           in_quotes(widest->name), count_of(widest->values.size(), "value"));
    }
    return degree > 1 ? fmt::format("lower {}", option::degree)
                      : fmt::format("leave out columns with {}", option::ignore);
}

std::vector<DoubleDouble> in_target_units(std::vector<DoubleDouble> scaled, const Scaling& target) {
    for (DoubleDouble& coefficient : scaled) coefficient = coefficient * DoubleDouble{target.scale};
    scaled.front() = scaled.front() + DoubleDouble{target.mean};
    for (DoubleDouble& coefficient : scaled) {
        if (std::abs(coefficient.high) <= dust * target.scale) coefficient = {};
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
        coefficients.push_back({std::abs(estimates[i].high) <= dust * sizes[i] ? 0 : estimates[i].high});
    }
    return coefficients;
}

// The squares that the mean alone leaves, in the units of the scaled target.
double total_squares(const Selection& all, const Scaling& target) {
    long double sum = 0;
    long double squares = 0;
    for (const RowId row : all.rows()) {
        const long double scaled = target(all.cells().target.numbers[row]);
        sum += all.scaled_weight(row) * scaled;
        squares += all.scaled_weight(row) * scaled * scaled;
    }
    return static_cast<double>(squares - sum * sum / static_cast<long double>(all.size()));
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
    const std::size_t terms = count_terms(schema, degree);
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
    if (best.residual_squares <= dust * dust * rows) best.residual_squares = 0;

    Equation equation{.design = solution.design,
                      .rows = all.size(),
                      .target_mean = target.mean,
                      .r2 = std::max(0.0, 1 - best.residual_squares / total_squares(all, target)),
                      .rmse = std::sqrt(best.residual_squares / rows) * target.scale};
    for (const DoubleDouble& coefficient : scaled) equation.scaled_coefficients.push_back(coefficient.high);
    equation.coefficients = coefficients_of(data.schema, equation, scaled);
    return {std::move(equation), std::move(solution), std::move(best)};
}

void add_standard_errors(LinearFit& fit, const Cells& cells, const LinearProblem& problem) {
    auto& [equation, solution, best] = fit;
    if (equation.rows <= equation.coefficients.size()) return;
    const auto spare_rows = static_cast<double>(equation.rows - equation.coefficients.size());
    const Scaling& target = problem.target();
    // An exact fit has errors of 0 by either formula, and its residuals are only rounding.
    const std::vector<double> errors =
        cells.weights.empty() || best.residual_squares == 0
            ? classical_errors(solution, std::sqrt(best.residual_squares / spare_rows) * target.scale)
            : sandwich_errors(problem, solution, Selection(cells),
                              residuals_of(best.coefficients, solution.design, cells, target));
    for (std::size_t i = 0; i < errors.size(); ++i) {
        if (std::isfinite(errors[i])) equation.coefficients[i].std_error = errors[i];
    }
}

}  // namespace id3
