#include "learn/linear/least_squares.hpp"

#include <Eigen/Core>
#include <Eigen/Householder>
#include <numeric>

namespace id3 {
namespace {

double dot(std::span<const double> a, std::span<const double> b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

double length_of(std::span<const double> vector) {
    return std::sqrt(dot(vector, vector));
}

}  // namespace

LeastSquares::LeastSquares(Triangle triangle) : work_(std::move(triangle)) {
    for (const double length : work_.diagonal) admitted_.push_back({length, 0});
}

bool LeastSquares::admit(std::size_t column, double blur) {
    using Eigen::Index;
    const std::size_t rank = admitted_.size();
    const std::span<const double> entries = work_.column(column).first(column + 1);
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
