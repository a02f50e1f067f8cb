#include "learn/linear/stepwise.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>

namespace id3 {

CrossProducts& CrossProducts::operator+=(const CrossProducts& more) {
    std::ranges::transform(sums_, more.sums_, sums_.begin(), std::plus{});
    return *this;
}

CrossProducts& CrossProducts::operator-=(const CrossProducts& less) {
    std::ranges::transform(sums_, less.sums_, sums_.begin(), std::minus{});
    return *this;
}

void CrossProducts::eliminate(std::size_t variable) {
    const WeightedRow own{&sums_[variable * stride_], -1 / (*this)(variable, variable)};
    add_outer_products({&own, 1}, sums_.data(), variable + 1, size_);
}

void CrossProducts::sweep(std::size_t variable) {
    CrossProducts& sums = *this;
    std::vector<double> own(stride_);
    for (std::size_t other = 0; other < size_; ++other) own[other] = sums(variable, other);
    const double pivot = own[variable];
    const WeightedRow pivot_row{own.data(), -1 / pivot};
    add_outer_products({&pivot_row, 1}, sums_.data(), 0, size_);
    for (std::size_t other = 0; other < size_; ++other) sums(variable, other) = own[other] / std::abs(pivot);
    sums(variable, variable) = -1 / pivot;
}

namespace {

// Variables that are equal on paper differ by less than this factor, and the leftmost is then preferred.
constexpr double tie_factor = 1 + 1e-7;

// How much the squared error moves if the variable is swept, in or out.
double partial_sum_of_squares(const CrossProducts& products, std::size_t variable) {
    const double product = products(variable, products.size() - 1);
    return product * product / std::abs(products(variable, variable));
}

// Whether the swept variables leave no more of this one's `squares` than rounding could, which grows with the
// coefficients that it takes to explain it.
bool is_explained(const CrossProducts& products, std::span<const std::size_t> swept, std::size_t variable,
                  double squares) {
    double reach = 1;
    for (const std::size_t other : swept) reach += std::abs(products(other, variable));
    return products(variable, variable) <= 1e-12 * squares * reach * reach;
}

}  // namespace

std::vector<std::size_t> select_forwards(CrossProducts& products) {
    std::vector<double> squares(products.size() - 1);
    for (std::size_t i = 0; i < squares.size(); ++i) squares[i] = products(i, i);
    std::vector<std::size_t> swept;
    while (true) {
        std::optional<std::size_t> best;
        for (std::size_t i = 0; i < squares.size(); ++i) {
            if (!(products(i, i) > 0) || (best && partial_sum_of_squares(products, i) <=
                                                      tie_factor * partial_sum_of_squares(products, *best)))
                continue;
            if (!is_explained(products, swept, i, squares[i])) best = i;
        }
        if (!best) return swept;
        products.sweep(*best);
        swept.push_back(*best);
    }
}

std::vector<std::size_t> eliminate_backwards(CrossProducts& products, std::vector<std::size_t> swept,
                                             const MayDrop& may_drop) {
    std::ranges::sort(swept);
    while (!swept.empty()) {
        auto weakest = swept.begin();
        for (auto other = weakest; other != swept.end(); ++other) {
            if (partial_sum_of_squares(products, *other) <=
                tie_factor * partial_sum_of_squares(products, *weakest))
                weakest = other;
        }
        if (!may_drop(swept.size(), partial_sum_of_squares(products, *weakest))) break;
        products.sweep(*weakest);
        swept.erase(weakest);
    }
    return swept;
}

namespace {

struct Ridge {
    std::vector<double> slopes;
    std::size_t terms = 0;
    double squared_error = 0;
};

// Ridge regression. The penalty acts like that many more rows in which every slope is zero.
Ridge ridge_of(CrossProducts products, double ridge_penalty) {
    const std::size_t last = products.size() - 1;
    const double rounding = 1e-13 * products(last, last);
    for (std::size_t i = 0; i < last; ++i) products(i, i) += ridge_penalty;
    const std::vector<std::size_t> swept = select_forwards(products);
    Ridge ridge{std::vector<double>(last), swept.size(), products(last, last)};
    for (const std::size_t i : swept) {
        ridge.slopes[i] = products(i, last);
        ridge.squared_error -= ridge_penalty * ridge.slopes[i] * ridge.slopes[i];
    }
    if (ridge.squared_error < rounding) ridge.squared_error = 0;
    return ridge;
}

// The noise variance of the unpenalised fit, shrunk towards the prior when it has few degrees of freedom.
double noise_of(const Ridge& free, std::size_t rows, const DistinctRows& distinct, double prior) {
    constexpr double rows_of_prior = 5;
    const double spare = std::max(static_cast<double>(rows - 1) - static_cast<double>(free.terms), 0.0);
    // A line passes through a few points by chance, however often each is repeated.
    if (spare == 0 || distinct.count() <= 1 + free.terms + free.terms / 2)
        return (free.squared_error + rows_of_prior * prior) / (spare + rows_of_prior);
    // A geometric mean, so that rows which lie exactly on a line get a noise of zero.
    const double trust = spare / (spare + rows_of_prior);
    return std::pow(free.squared_error / spare, trust) * std::pow(prior, 1 - trust);
}

}  // namespace

ShrunkFit shrunk_fit(const CrossProducts& products, std::size_t rows, const DistinctRows& distinct,
                     double prior_noise) {
    Ridge free = ridge_of(products, 0);
    const double noise = noise_of(free, rows, distinct, prior_noise);
    if (!(noise > 0)) return {std::move(free.slopes), 0};

    // The first ridge penalty assumes that each variable explains an equal share. It is lowered while it
    // costs more than chance explains, since the difference of two close columns needs steep slopes.
    const auto size = static_cast<double>(products.size());
    const double beyond_chance = (2 * size + 10) * noise;
    double ridge_penalty = size * noise / prior_noise;
    constexpr int max_attempts = 20;  // after so many divisions by ten, the penalty is below rounding
    for (int attempt = 0; attempt < max_attempts; ++attempt, ridge_penalty /= 10) {
        Ridge ridge = ridge_of(products, ridge_penalty);
        if (ridge.squared_error <= free.squared_error + beyond_chance)
            return {std::move(ridge.slopes), noise};
    }
    return {std::move(free.slopes), noise};
}

}  // namespace id3
