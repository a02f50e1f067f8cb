// Stepwise and ridge regression on a matrix of cross products, for the small models in the leaves of a tree.
#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <set>
#include <span>
#include <vector>

#include "learn/linear/vector_products.hpp"

namespace id3 {

// The sums of products of a few variables, which is all that least squares needs to know of the rows.
class CrossProducts {
public:
    explicit CrossProducts(std::size_t size)
        : size_(size), stride_(padded_length(size)), sums_((size + rows_in_a_tile - 1) * stride_) {}

    // `row_at` gives the WeightedRow at each index below `count`, in turn.
    template <typename RowAt>
    void add_all(std::size_t count, RowAt row_at) {
        std::array<WeightedRow, max_rows_at_once> rows;  // NOLINT(*-member-init)
        for (std::size_t first = 0; first < count; first += rows.size()) {
            const std::span some = std::span(rows).first(std::min(rows.size(), count - first));
            for (std::size_t i = 0; i < some.size(); ++i) some[i] = row_at(first + i);
            add_outer_products(some, sums_.data(), 0, size_);
        }
    }

    CrossProducts& operator+=(const CrossProducts& more);
    CrossProducts& operator-=(const CrossProducts& less);

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] double operator()(std::size_t a, std::size_t b) const { return sums_[place(a, b)]; }
    double& operator()(std::size_t a, std::size_t b) { return sums_[place(a, b)]; }

    // Gaussian elimination: regresses the later variables on this one, and leaves the products of their
    // residuals.
    void eliminate(std::size_t variable);

    // The sweep operator (Goodnight, 1979) brings a variable into the regression of all those not yet swept.
    // Then (swept, other) is a coefficient, (other, other) a product of residuals, and (swept, swept) is
    // negative. Sweeping it again takes it out.
    void sweep(std::size_t variable);

private:
    [[nodiscard]] std::size_t place(std::size_t a, std::size_t b) const {
        return a < b ? a * stride_ + b : b * stride_ + a;
    }

    std::size_t size_;
    std::size_t stride_;
    std::vector<double> sums_;  // only the upper triangle is used
};

// Forward selection, with the last variable as the response. Sweeps in every variable that is not collinear
// with those before it, the most useful first, and returns them.
std::vector<std::size_t> select_forwards(CrossProducts& products);

// Whether to drop one of so many terms, if the squared error would rise by that much.
using MayDrop = std::function<bool(std::size_t terms, double rise)>;

// Backward elimination. Sweeps the least useful out again, for as long as it may. Returns the rest,
// ascending.
std::vector<std::size_t> eliminate_backwards(CrossProducts& products, std::vector<std::size_t> swept,
                                             const MayDrop& may_drop);

// Counts the rows that differ, as far as shrunk_fit needs to know.
class DistinctRows {
public:
    void add(std::span<const double> row) {
        if (seen_.size() < 2 * row.size()) seen_.emplace(row.begin(), row.end());
    }
    void add(const DistinctRows& more) { seen_.insert(more.seen_.begin(), more.seen_.end()); }
    [[nodiscard]] std::size_t count() const { return seen_.size(); }

private:
    std::set<std::vector<double>> seen_;
};

struct ShrunkFit {
    std::vector<double> slopes;
    double noise;  // the estimated variance of its errors on new rows
};

// Ridge regression with an empirical Bayes penalty. The last variable is the response, and the others are
// standardised. `prior_noise` is the response's variance as estimated before this fit.
ShrunkFit shrunk_fit(const CrossProducts& products, std::size_t rows, const DistinctRows& distinct,
                     double prior_noise);

}  // namespace id3
