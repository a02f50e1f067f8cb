// Boils a tall matrix down to a small triangle by Householder QR. It knows only matrices.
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
struct Triangle {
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

// Holds only a block of A for each thread, and gives the same bits on any number of them.
Triangle triangle_of(std::size_t rows, std::size_t columns, const FillBlock& fill);

// The same for a matrix with one more column in front for each group of rows, in time that hardly grows with
// the groups. Such a column is the first that `fill` writes, but 0 outside its group. `group_of` is by row,
// and `groups` or more for a row in none.
Triangle triangle_with_groups(std::span<const std::uint32_t> group_of, std::size_t groups,
                              std::size_t columns, const FillBlock& fill);

// That of the same matrix, with its diagonal columns moved behind so many of the others.
Triangle with_diagonal_moved(const Triangle& triangle, std::size_t behind);

}  // namespace id3
