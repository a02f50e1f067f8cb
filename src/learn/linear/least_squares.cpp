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

constexpr std::size_t min_block_rows = 512;  // small enough to stay in the cache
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

MatrixXd triangle_of_both(const MatrixXd& upper, const MatrixXd& lower) {
    MatrixXd stack(2 * upper.rows(), upper.cols());
    stack.topRows(upper.rows()) = upper;
    stack.bottomRows(lower.rows()) = lower;
    reduce_to_triangle(stack);
    return stack.topRows(upper.rows());
}

// By group, then column: the sums of each column times the first.
std::vector<double> sums_by_group(std::span<const std::uint32_t> group_of, std::size_t groups,
                                  std::size_t columns, const FillBlock& fill) {
    std::vector<double> sums(groups * columns);
    std::vector<double> cells(min_block_rows * columns);
    for (std::size_t first = 0; first < group_of.size(); first += min_block_rows) {
        const MatrixBlock block{cells.data(), std::min(min_block_rows, group_of.size() - first),
                                min_block_rows};
        fill(first, block);
        for (std::size_t row = 0; row < block.rows; ++row) {
            const std::size_t group = group_of[first + row];
            for (std::size_t i = 0; group < groups && i < columns; ++i)
                sums[group * columns + i] += block.column(0)[row] * block.column(i)[row];
        }
    }
    return sums;
}

}  // namespace

TriangularFactor triangle_of(std::size_t rows, std::size_t columns, const FillBlock& fill) {
    const std::size_t block_rows = std::max(min_block_rows, 2 * columns);
    // The order of the reduction depends only on the number of rows, so the rounding does not depend on
    // threads.
    const MatrixXd triangle = tbb::parallel_deterministic_reduce(
        tbb::blocked_range<std::size_t>(0, rows, blocks_in_a_task * block_rows), MatrixXd(),
        [&](const tbb::blocked_range<std::size_t>& part, const MatrixXd& before) {
            const MatrixXd own = triangle_of_rows(part, block_rows, static_cast<Index>(columns), fill);
            return before.size() == 0 ? own : triangle_of_both(before, own);
        },
        triangle_of_both);
    return {columns, {triangle.data(), triangle.data() + triangle.size()}};
}

// The groups' indicator columns are orthogonal, so projecting them out just subtracts each group's mean (the
// "within" transformation of fixed effects).
TriangularFactor triangle_with_groups(std::span<const std::uint32_t> group_of, std::size_t groups,
                                      std::size_t columns, const FillBlock& fill) {
    const std::vector<double> sums = sums_by_group(group_of, groups, columns, fill);
    const TriangularFactor within =
        triangle_of(group_of.size(), columns, [&](std::size_t first, MatrixBlock block) {
            fill(first, block);
            for (std::size_t row = 0; row < block.rows; ++row) {
                const std::size_t group = group_of[first + row];
                if (group >= groups || sums[group * columns] == 0) continue;
                const double* const own = &sums[group * columns];
                for (std::size_t i = columns; i-- > 0;)
                    block.column(i)[row] -= block.column(0)[row] * (own[i] / own[0]);
            }
        });

    TriangularFactor whole{.size = groups + columns};
    for (std::size_t group = 0; group < groups; ++group)
        whole.diagonal.push_back(std::sqrt(sums[group * columns]));
    for (std::size_t i = 0; i < columns; ++i) {
        for (std::size_t group = 0; group < groups; ++group) {
            const double length = whole.diagonal[group];
            whole.entries.push_back(length == 0 ? 0 : sums[group * columns + i] / length);
        }
        whole.entries.insert(whole.entries.end(), within.column(i).begin(), within.column(i).end());
    }
    return whole;
}

TriangularFactor with_diagonal_moved(const TriangularFactor& triangle, std::size_t behind) {
    const std::size_t groups = triangle.diagonal.size();
    return triangle_of(triangle.size, triangle.size, [&](std::size_t first, MatrixBlock block) {
        for (std::size_t i = 0; i < triangle.size; ++i) {
            const std::span<double> into = block.column(i);
            if (i < behind || i >= behind + groups) {
                std::ranges::copy(triangle.column(i < behind ? groups + i : i).subspan(first, block.rows),
                                  into.begin());
                continue;
            }
            std::ranges::fill(into, 0);
            if (const std::size_t row = i - behind; row >= first && row < first + block.rows)
                into[row - first] = triangle.diagonal[row];
        }
    });
}

namespace {

double dot(std::span<const double> a, std::span<const double> b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

double length_of(std::span<const double> vector) {
    return std::sqrt(dot(vector, vector));
}

}  // namespace

LeastSquares::LeastSquares(TriangularFactor triangle) : work_(std::move(triangle)) {
    for (const double length : work_.diagonal) admitted_.push_back({length, 0});
}

bool LeastSquares::admit(std::size_t column, double uncertainty) {
    using Eigen::Index;
    const std::size_t rank = admitted_.size();
    const std::span<const double> entries = work_.column(column).first(column + 1);
    const double length = length_of(entries);
    const double unexplained = length_of(entries.subspan(rank));

    // The column inherits the uncertainty of each column that helps to explain it.
    const std::vector<double> shares = solve({entries.data(), entries.data() + rank});
    double noise = uncertainty * length;
    double parts = length;
    for (std::size_t i = 0; i < rank; ++i) {
        const double part = std::abs(shares[i]) * admitted_[i].length;
        noise += admitted_[i].uncertainty * part;
        parts += part;
    }
    if (unexplained <= noise) return false;
    condition_ = std::max(condition_, parts / unexplained);
    admitted_.push_back({length, uncertainty});

    // Each column that was passed over has left an entry below the diagonal, which one reflection clears.
    const auto size = static_cast<Index>(work_.size);
    const auto top = static_cast<Index>(rank);
    const auto at = static_cast<Index>(column);
    const auto skipped = std::ssize(work_.diagonal);
    Eigen::Map<Eigen::MatrixXd> matrix(work_.entries.data(), size, size - skipped);
    Eigen::VectorXd reflector = matrix.col(at - skipped).segment(top, at - top + 1);
    Eigen::VectorXd workspace(size);
    double strength = 0;
    double diagonal = 0;
    reflector.makeHouseholderInPlace(strength, diagonal);
    matrix.block(top, at + 1 - skipped, reflector.size(), size - at - 1)
        .applyHouseholderOnTheLeft(reflector.tail(at - top), strength, workspace.data());
    matrix.col(top - skipped).head(top) = matrix.col(at - skipped).head(top);
    matrix(top, top - skipped) = diagonal;
    return true;
}

std::vector<double> LeastSquares::coefficients() const {
    const std::span<const double> explained = work_.column(work_.size - 1).first(admitted_.size());
    return solve({explained.begin(), explained.end()});
}

double LeastSquares::residual_squares() const {
    const std::span<const double> residual = work_.column(work_.size - 1).subspan(admitted_.size());
    return dot(residual, residual);
}

std::vector<double> LeastSquares::solve(std::vector<double> vector) const {
    const std::size_t diagonal = std::min(vector.size(), work_.diagonal.size());
    for (std::size_t j = vector.size(); j-- > diagonal;) {
        const std::span<const double> column = work_.column(j);
        const double solved = vector[j] /= column[j];
        for (std::size_t i = 0; i < j; ++i) vector[i] -= solved * column[i];
    }
    for (std::size_t j = 0; j < diagonal; ++j) vector[j] /= work_.diagonal[j];
    return vector;
}

std::vector<double> LeastSquares::solve_transposed(std::vector<double> vector) const {
    const std::size_t diagonal = std::min(vector.size(), work_.diagonal.size());
    for (std::size_t j = 0; j < diagonal; ++j) vector[j] /= work_.diagonal[j];
    for (std::size_t j = diagonal; j < vector.size(); ++j) {
        const std::span<const double> column = work_.column(j);
        vector[j] = (vector[j] - dot(column.first(j), vector)) / column[j];
    }
    return vector;
}

}  // namespace id3
