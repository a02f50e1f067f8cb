// Least squares by Householder QR, on plain matrices.
#pragma once

#include <cstdint>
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

// The R of A = QR. It has as few rows as columns, yet |Rv| = |Av| for every v.
struct TriangularFactor {
    std::size_t size = 0;
    std::vector<double> entries{};   // of the columns after the diagonal ones, each in full
    std::vector<double> diagonal{};  // of the first columns, which have no other entry

    [[nodiscard]] std::span<const double> column(std::size_t index) const {
        return std::span(entries).subspan((index - diagonal.size()) * size, size);
    }

    [[nodiscard]] double at(std::size_t row, std::size_t index) const {
        if (index >= diagonal.size()) return column(index)[row];
        return row == index ? diagonal[index] : 0;
    }
};

// Tall-skinny QR. It holds only a block of A for each thread, and gives the same bits on any number of
// threads.
TriangularFactor triangle_of(std::size_t rows, std::size_t columns, const FillBlock& fill);

// The same for a matrix with one more column in front for each group of rows, in time that hardly grows with
// the groups. Such a column is the first that `fill` writes, but 0 outside its group. `group_of` is by row,
// and `groups` or more for a row in none.
TriangularFactor triangle_with_groups(std::span<const std::uint32_t> group_of, std::size_t groups,
                                      std::size_t columns, const FillBlock& fill);

// The factor of the same matrix, with its diagonal columns moved behind the first `behind` of the others.
TriangularFactor with_diagonal_moved(const TriangularFactor& triangle, std::size_t behind);

// Fits the last column of a factorised matrix by those of the others that are linearly independent.
class LeastSquares {
public:
    // The factor's diagonal columns are admitted at once.
    explicit LeastSquares(TriangularFactor triangle);

    // Offer the columns from left to right. One is refused if those admitted before it explain it, to
    // within the share `uncertainty` by which each column is uncertain.
    bool admit(std::size_t column, double uncertainty);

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
        double uncertainty;
    };

    TriangularFactor work_;  // the admitted columns move to its left edge
    std::vector<Admitted> admitted_;
    double condition_ = 1;
};

}  // namespace id3
