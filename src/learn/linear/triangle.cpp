#include "learn/linear/triangle.hpp"

#include <tbb/blocked_range.h>
#include <tbb/parallel_reduce.h>

#include <Eigen/Core>
#include <Eigen/QR>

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
    std::vector<double> cells(least_block_rows * columns);
    for (std::size_t first = 0; first < group_of.size(); first += least_block_rows) {
        const MatrixBlock block{cells.data(), std::min(least_block_rows, group_of.size() - first),
                                least_block_rows};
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

Triangle triangle_of(std::size_t rows, std::size_t columns, const FillBlock& fill) {
    const std::size_t block_rows = std::max(least_block_rows, 2 * columns);
    // Where this splits and joins depends on the number of rows alone.
    const MatrixXd triangle = tbb::parallel_deterministic_reduce(
        tbb::blocked_range<std::size_t>(0, rows, blocks_in_a_task * block_rows), MatrixXd(),
        [&](const tbb::blocked_range<std::size_t>& part, const MatrixXd& before) {
            const MatrixXd own = triangle_of_rows(part, block_rows, static_cast<Index>(columns), fill);
            return before.size() == 0 ? own : triangle_of_both(before, own);
        },
        triangle_of_both);
    return {columns, {triangle.data(), triangle.data() + triangle.size()}};
}

// The groups' columns are at right angles to each other, so all that they explain of the rest is each group's
// mean.
Triangle triangle_with_groups(std::span<const std::uint32_t> group_of, std::size_t groups,
                              std::size_t columns, const FillBlock& fill) {
    const std::vector<double> sums = sums_by_group(group_of, groups, columns, fill);
    const Triangle within = triangle_of(group_of.size(), columns, [&](std::size_t first, MatrixBlock block) {
        fill(first, block);
        for (std::size_t row = 0; row < block.rows; ++row) {
            const std::size_t group = group_of[first + row];
            if (group >= groups || sums[group * columns] == 0) continue;
            const double* const own = &sums[group * columns];
            for (std::size_t i = columns; i-- > 0;)
                block.column(i)[row] -= block.column(0)[row] * (own[i] / own[0]);
        }
    });

    Triangle whole{.size = groups + columns};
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

Triangle with_diagonal_moved(const Triangle& triangle, std::size_t behind) {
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

}  // namespace id3
