// Least squares by Householder QR. It knows only matrices, and is the one file that uses Eigen.
#pragma once

#include <functional>
#include <span>
#include <vector>

namespace id3 {

// Part of a matrix that is stored by column.
struct MatrixBlock {
    double* first = nullptr;
    std::size_t rows = 0;
    std::size_t stride = 0;

    [[nodiscard]] std::span<double> column(std::size_t index) const { return {first + index * stride, rows}; }
};

// Writes the rows of a matrix from `first_row` on. It is called from several threads at once.
using FillBlock = std::function<void(std::size_t first_row, MatrixBlock)>;

// The R of A = QR, stored by column. It has as few rows as columns, yet |Rv| = |Av| for every v.
struct Triangle {
    std::size_t size = 0;
    std::vector<double> entries{};
};

// Holds only a block of A for each thread, and gives the same bits on any number of them.
Triangle triangle_of(std::size_t rows, std::size_t columns, const FillBlock& fill);

// Fits the last column of a matrix by a choice of the others.
class LeastSquares {
public:
    explicit LeastSquares(Triangle triangle) : work_(std::move(triangle)) {}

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

    [[nodiscard]] std::span<const double> column_of(std::size_t index) const;

    Triangle work_;  // the admitted columns move to its left edge
    std::vector<Admitted> admitted_;
    double condition_ = 1;
};

}  // namespace id3
