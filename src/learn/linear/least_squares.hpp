// Least squares on the triangle of a QR factorisation. It knows only matrices.
#pragma once

#include "learn/linear/triangle.hpp"

namespace id3 {

// Fits the last column of a matrix by a choice of the others.
class LeastSquares {
public:
    // Its diagonal columns are admitted at once.
    explicit LeastSquares(Triangle triangle);

    // Offer the columns from left to right. One is refused if those admitted before it explain it, to
    // within the share `blur` by which each column is uncertain.
    bool admit(std::size_t column, double blur);

    // One for each admitted column.
    [[nodiscard]] std::vector<double> coefficients() const;
    [[nodiscard]] double residual_squares() const;

    // Roughly how much the admitted columns magnify a rounding error.
    [[nodiscard]] double condition() const { return condition_; }

    // R⁻¹v and R⁻ᵀv, for the R of as many admitted columns as v has items.
    [[nodiscard]] std::vector<double> solve(std::vector<double> vector) const;
    [[nodiscard]] std::vector<double> solve_transposed(std::vector<double> vector) const;

private:
    struct Admitted {
        double length;
        double blur;
    };

    Triangle work_;  // the admitted columns move to its left edge
    std::vector<Admitted> admitted_;
    double condition_ = 1;
};

}  // namespace id3
