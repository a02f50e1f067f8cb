#include "learn/formula/short_formula.hpp"

#include "learn/formula/stepwise.hpp"
#include "model/answer/number_answers.hpp"
#include "text/rounding.hpp"

namespace id3 {
namespace {

constexpr double least_noise = 1e-7;  // less is the rounding of the products
constexpr double rounding_in_error = 0.02;

// In variances of the noise. A term must stand well clear of chance, and among many rows must also matter.
double least_fall_for_a_term(double rows) {
    return std::max(1.5 * std::log(rows), rows / 500);
}

}  // namespace

Formula short_formula(const Basis& basis, CrossProducts products, const Spread& target, double noise) {
    noise = std::max(noise, least_noise);
    const auto rows = static_cast<double>(target.amount.rows);
    const std::size_t line = basis.size();
    const std::vector<std::size_t> kept =
        keep_useful(products, sweep_all(products), noise * noise * least_fall_for_a_term(rows), most_terms);

    // Each rounding moves the estimates by a small part of their error. What is not yet rounded makes up for
    // as much of that as it can.
    std::vector<double> slopes(line);
    double variance = noise * noise + std::max(products(line, line), 0.0) / rows;
    for (const std::size_t i : kept) {
        slopes[i] = products(i, line);
        variance += least_noise * least_noise * slopes[i] * slopes[i];  // steep slopes cancel
    }
    const double leeway = rounding_in_error * std::sqrt(variance);
    Formula formula{.bounds = target.extent};
    long double intercept = target.mean;
    double largest_sum = 0;
    for (const std::size_t i : kept) {
        auto [summand, spread] = basis[i];
        const double unit = target.sd / spread.sd;
        summand.coefficient =
            rounded_within(slopes[i] * unit, leeway * std::sqrt(-rows * products(i, i)) * unit);
        const double moved = summand.coefficient / unit - slopes[i];
        for (const std::size_t other : kept) slopes[other] += moved * products(other, i) / products(i, i);
        products.sweep(i);

        intercept -= static_cast<long double>(summand.coefficient) * spread.mean;
        largest_sum += std::abs(summand.coefficient) * std::max(-spread.extent.least, spread.extent.most);
        if (summand.coefficient != 0) formula.summands.push_back(summand);
    }
    formula.intercept = rounded_within(static_cast<double>(intercept), leeway * target.sd);
    const bool is_sound =
        !formula.summands.empty() && std::isfinite(largest_sum + std::abs(formula.intercept));
    return is_sound ? formula : Formula{mean_answer(target).mean, {}, target.extent};
}

}  // namespace id3
