// Some rows of a table as a least-squares problem, and its solution for any degree up to the highest.
#pragma once

#include "learn/linear/least_squares.hpp"
#include "model/formula.hpp"
#include "table/selection.hpp"
#include "text/feedback.hpp"

namespace id3 {

// The indicators of one wide category. They are orthogonal, so the solver takes them first at almost no cost.
struct GroupTerms {
    std::size_t first = 0;
    std::size_t count = 0;
};

struct Solution {
    Design design;              // of the terms that were kept
    std::vector<Term> dropped;  // linearly dependent; a power takes the higher ones with it
    LeastSquares solver;        // which fits the scaled target
    GroupTerms groups{};

    // These reorder a vector with one item for each term.
    [[nodiscard]] std::vector<double> in_solver_order(std::vector<double> by_term) const;
    [[nodiscard]] std::vector<double> in_term_order(std::vector<double> as_solved) const;
};

// The index of the row's value among the terms of one category, or values.size() if it has no term.
std::size_t place_of_value(std::span<const Term> values, const Cells& cells, std::size_t row);

// The number of terms, including the intercept and any that will be dropped.
std::size_t count_terms(const Dataset& data, std::size_t degree);

// What all the cells of a row are multiplied by. It is called from several threads at once.
using RowFactor = std::function<double(RowId)>;

class LinearProblem {
public:
    // Learns the means and references from these rows alone, and factorises them once for all degrees.
    // Weights are scaled to average 1.
    LinearProblem(const Dataset& data, const Selection& rows, std::size_t degree, const Feedback& feedback);

    [[nodiscard]] const Scaling& target() const { return target_; }
    [[nodiscard]] Solution solve(std::size_t degree) const;

    // In the units of the target.
    [[nodiscard]] std::vector<double> scaled_coefficients_of(const Solution& solution) const;

    // The triangular factor of all the terms and then the target, with each row multiplied by its factor, if
    // any.
    [[nodiscard]] TriangularFactor factorised(const Selection& rows, const RowFactor& factor_of,
                                              const Feedback& feedback) const;

    // The term's column in the result of `factorised`.
    [[nodiscard]] std::size_t column_of(const Term& term) const;

private:
    [[nodiscard]] std::optional<Solution> solve_with(TriangularFactor triangle, GroupTerms groups,
                                                     std::size_t degree) const;

    Scaling target_;
    Design design_;
    std::vector<Term>
        absent_;  // values of the wide category that none of the rows has; they are not in the design
    GroupTerms groups_;
    TriangularFactor triangle_;
};

}  // namespace id3
