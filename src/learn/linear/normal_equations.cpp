#include "learn/linear/normal_equations.hpp"

#include "learn/linear/standard_errors.hpp"
#include "text/fail.hpp"

namespace id3 {
namespace {

using Vector = NormalEquations::Vector;
using Matrix = NormalEquations::Matrix;

constexpr std::size_t most_terms_shown = 16;
constexpr std::size_t most_rows_shown = 20;

double value_of(const Term& term, const Design& design, const Cells& cells, std::size_t row) {
    if (term.kind == Term::Kind::intercept) return 1;
    const Column& column = cells.columns[term.column];
    if (term.kind == Term::Kind::indicator) return column.codes[row] == term.value ? 1 : 0;
    const double number = column.numbers[row];
    return std::pow(std::isnan(number) ? design.scaling_of(term).mean : number, term.power);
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
    if (terms > most_terms_shown) {
        throw usage_error("{} shows up to {} terms, and this model has {}; leave out columns with {}",
                          option::steps, most_terms_shown, terms, option::ignore);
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
        for (std::size_t copy = 0; copy < copies && equations.x.size() < most_rows_shown; ++copy) {
            equations.x.push_back(x);
            equations.y.push_back(y);
            if (!cells.weights.empty()) equations.w.push_back(weight);
        }
    }
    return equations;
}

}  // namespace id3
