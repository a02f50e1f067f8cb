#include "learn/formula/shrinkage.hpp"

#include <algorithm>
#include <cmath>

#include "learn/formula/stepwise.hpp"

namespace id3 {
namespace {

struct Ridge {
    std::vector<double> slopes;
    std::size_t terms = 0;
    double squared_error = 0;
};

// As if `pull` more rows had asked for no slope at all.
Ridge ridge_of(CrossProducts products, double pull) {
    const std::size_t last = products.size() - 1;
    const double rounding = 1e-13 * products(last, last);
    for (std::size_t i = 0; i < last; ++i) products(i, i) += pull;
    const std::vector<std::size_t> swept = sweep_all(products);
    Ridge ridge{std::vector<double>(last), swept.size(), products(last, last)};
    for (const std::size_t i : swept) {
        ridge.slopes[i] = products(i, last);
        ridge.squared_error -= pull * ridge.slopes[i] * ridge.slopes[i];
    }
    if (ridge.squared_error < rounding) ridge.squared_error = 0;
    return ridge;
}

// What a free fit leaves, drawn towards the prior where few rows are spare.
double noise_of(const Ridge& free, std::size_t rows, const DistinctRows& distinct, double prior) {
    constexpr double rows_of_prior = 5;
    const double spare = std::max(static_cast<double>(rows - 1) - static_cast<double>(free.terms), 0.0);
    // A line passes through a few points by luck, however often each is repeated.
    if (spare == 0 || distinct.count() <= 1 + free.terms + free.terms / 2)
        return (free.squared_error + rows_of_prior * prior) / (spare + rows_of_prior);
    // Geometric, so that rows which lie on a line get just that line.
    const double trust = spare / (spare + rows_of_prior);
    return std::pow(free.squared_error / spare, trust) * std::pow(prior, 1 - trust);
}

}  // namespace

ShrunkFit shrunk_fit(const CrossProducts& products, std::size_t rows, const DistinctRows& distinct,
                     double prior_noise) {
    Ridge free = ridge_of(products, 0);
    const double noise = noise_of(free, rows, distinct, prior_noise);
    if (!(noise > 0)) return {std::move(free.slopes), 0};

    // At first, each variable is expected to explain an equal share. The rows can refute that: the difference
    // of two close columns needs steep slopes.
    const auto size = static_cast<double>(products.size());
    const double beyond_chance = (2 * size + 10) * noise;
    double pull = size * noise / prior_noise;
    for (int attempt = 0; attempt < 20; ++attempt, pull /= 10) {
        Ridge ridge = ridge_of(products, pull);
        if (ridge.squared_error <= free.squared_error + beyond_chance)
            return {std::move(ridge.slopes), noise};
    }
    return {std::move(free.slopes), noise};
}

}  // namespace id3
