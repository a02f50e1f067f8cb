// A regression whose slopes are drawn towards zero, and the more so the less its rows can tell.
#pragma once

#include <set>
#include <span>

#include "learn/formula/cross_products.hpp"

namespace id3 {

// Counts the rows that differ, as far as shrunk_fit needs to know.
class DistinctRows {
public:
    void add(std::span<const double> row) {
        if (seen_.size() < 2 * row.size()) seen_.emplace(row.begin(), row.end());
    }
    [[nodiscard]] std::size_t count() const { return seen_.size(); }

private:
    std::set<std::vector<double>> seen_;
};

struct ShrunkFit {
    std::vector<double> slopes;
    double noise;  // the variance that it is thought to leave on new rows
};

// The variables are standardised, but for the last, which is the one to explain. Before the fit, that was
// thought to have a variance of `prior_noise`.
ShrunkFit shrunk_fit(const CrossProducts& products, std::size_t rows, const DistinctRows& distinct,
                     double prior_noise);

}  // namespace id3
