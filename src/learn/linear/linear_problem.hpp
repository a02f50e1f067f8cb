// Some rows of a table as a least-squares problem, and its solution for any degree up to the highest.
#pragma once

#include "learn/linear/least_squares.hpp"
#include "model/answer/design.hpp"
#include "table/selection.hpp"
#include "text/feedback.hpp"

namespace id3 {

// A run of terms that the solver takes first: the values of a wide category, which are then next to no work.
struct GroupTerms {
    std::size_t first = 0;
    std::size_t count = 0;
};

struct Solution {
    Design design;              // of the terms that were kept
    std::vector<Term> dropped;  // as depending on earlier ones; a power takes the higher ones with it
    LeastSquares solver;        // which fits the scaled target
    GroupTerms groups{};

    // Both take one item for each term.
    [[nodiscard]] std::vector<double> in_solver_order(std::vector<double> by_term) const;
    [[nodiscard]] std::vector<double> in_term_order(std::vector<double> as_solved) const;
};

// Among the terms of one category, that of the row's value; or their number, if it has none.
std::size_t place_of_value(std::span<const Term> values, const Cells& cells, std::size_t row);

// With the intercept, and before any is dropped.
std::size_t count_terms(const Schema& schema, std::size_t degree);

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

    // The triangle of every term and then the target, for the same rows under other factors, or under none.
    [[nodiscard]] Triangle factorised(const Selection& rows, const RowFactor& factor_of,
                                      const Feedback& feedback) const;

    // In such a triangle.
    [[nodiscard]] std::size_t column_of(const Term& term) const;

private:
    [[nodiscard]] std::optional<Solution> solve_with(Triangle triangle, GroupTerms groups,
                                                     std::size_t degree) const;

    Scaling target_;
    Design design_;
    std::vector<Term>
        absent_;  // values of the wide category that none of the rows has; they are not in the design
    GroupTerms groups_;
    Triangle triangle_;
};

}  // namespace id3
