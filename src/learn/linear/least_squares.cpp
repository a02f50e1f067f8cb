#include "learn/linear/least_squares.hpp"

#include <tbb/blocked_range.h>
#include <tbb/parallel_reduce.h>

#include <Eigen/Core>
#include <Eigen/Householder>
#include <Eigen/QR>
#include <numeric>

namespace id3 {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;

constexpr std::size_t least_block_rows = 512;  // small enough to stay in the cache
constexpr std::size_t blocks_in_a_task = 16;

// Leaves the R of the whole matrix in its top rows.
void reduce_to_triangle(Eigen::Ref<MatrixXd> matrix) {
    const Eigen::HouseholderQR<Eigen::Ref<MatrixXd>> in_place(matrix);
    matrix.topRows(matrix.cols()).triangularView<Eigen::StrictlyLower>().setZero();
}

// Each block is written under the R of those before it, and then folded into that R.
MatrixXd triangle_of_rows(const tbb::blocked_range<std::size_t>& rows, std::size_t block_rows, Index columns,
                          const FillBlock& fill) {
    MatrixXd stack = MatrixXd::Zero(columns + static_cast<Index>(std::min(block_rows, rows.size())), columns);
    for (std::size_t first = rows.begin(); first < rows.end(); first += block_rows) {
        const std::size_t count = std::min(block_rows, rows.end() - first);
        fill(first, {&stack(columns, 0), count, static_cast<std::size_t>(stack.rows())});
        reduce_to_triangle(stack.topRows(columns + static_cast<Index>(count)));
    }
    return stack.topRows(columns);
}

MatrixXd merged(const MatrixXd& upper, const MatrixXd& lower) {
    MatrixXd stack(2 * upper.rows(), upper.cols());
    stack.topRows(upper.rows()) = upper;
    stack.bottomRows(lower.rows()) = lower;
    reduce_to_triangle(stack);
    return stack.topRows(upper.rows());
}

double dot(std::span<const double> a, std::span<const double> b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

double length_of(std::span<const double> vector) {
    return std::sqrt(dot(vector, vector));
}

}  // namespace

Triangle triangle_of(std::size_t rows, std::size_t columns, const FillBlock& fill) {
    const std::size_t block_rows = std::max(least_block_rows, 2 * columns);
    // Where this splits and joins depends on the number of rows alone.
    const MatrixXd triangle = tbb::parallel_deterministic_reduce(
        tbb::blocked_range<std::size_t>(0, rows, blocks_in_a_task * block_rows), MatrixXd(),
        [&](const tbb::blocked_range<std::size_t>& part, const MatrixXd& before) {
            const MatrixXd own = triangle_of_rows(part, block_rows, static_cast<Index>(columns), fill);
            return before.size() == 0 ? own : merged(before, own);
        },
        merged);
    return {columns, {triangle.data(), triangle.data() + triangle.size()}};
}

bool LeastSquares::admit(std::size_t column, double blur) {
    const std::size_t rank = admitted_.size();
    const std::span<const double> entries = column_of(column).first(column + 1);
    const double length = length_of(entries);
    const double unexplained = length_of(entries.subspan(rank));

    // The column inherits the blur of each column that helps to explain it.
    const std::vector<double> shares = solve({entries.data(), entries.data() + rank});
    double noise = blur * length;
    double parts = length;
    for (std::size_t i = 0; i < rank; ++i) {
        const double part = std::abs(shares[i]) * admitted_[i].length;
        noise += admitted_[i].blur * part;
        parts += part;
    }
    if (unexplained <= noise) return false;
    condition_ = std::max(condition_, parts / unexplained);
    admitted_.push_back({length, blur});

    // Each column that was passed over has left an entry below the diagonal, which one reflection clears.
    const auto size = static_cast<Index>(work_.size);
    const auto top = static_cast<Index>(rank);
    const auto at = static_cast<Index>(column);
    Eigen::Map<MatrixXd> matrix(work_.entries.data(), size, size);
    Eigen::VectorXd reflector = matrix.col(at).segment(top, at - top + 1);
    Eigen::VectorXd workspace(size);
    double strength = 0;
    double diagonal = 0;
    reflector.makeHouseholderInPlace(strength, diagonal);
    matrix.block(top, at + 1, reflector.size(), size - at - 1)
        .applyHouseholderOnTheLeft(reflector.tail(at - top), strength, workspace.data());
    matrix.col(top).head(top) = matrix.col(at).head(top);
    matrix(top, top) = diagonal;
    return true;
}

std::vector<double> LeastSquares::coefficients() const {
    const std::span<const double> explained = column_of(work_.size - 1).first(admitted_.size());
    return solve({explained.begin(), explained.end()});
}

double LeastSquares::residual_squares() const {
    const std::span<const double> residual = column_of(work_.size - 1).subspan(admitted_.size());
    return dot(residual, residual);
}

std::vector<double> LeastSquares::solve(std::vector<double> vector) const {
    for (std::size_t j = vector.size(); j-- > 0;) {
        const std::span<const double> column = column_of(j);
        const double solved = vector[j] /= column[j];
        for (std::size_t i = 0; i < j; ++i) vector[i] -= solved * column[i];
    }
    return vector;
}

std::vector<double> LeastSquares::solve_transposed(std::vector<double> vector) const {
    for (std::size_t j = 0; j < vector.size(); ++j) {
        const std::span<const double> column = column_of(j);
        vector[j] = (vector[j] - dot(column.first(j), vector)) / column[j];
    }
    return vector;
}

std::span<const double> LeastSquares::column_of(std::size_t index) const {
    return std::span(work_.entries).subspan(index * work_.size, work_.size);
}

}  // namespace id3
