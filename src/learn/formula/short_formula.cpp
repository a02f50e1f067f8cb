#include "learn/formula/short_formula.hpp"

#include "learn/formula/stepwise.hpp"
#include "model/answer/number_answers.hpp"
#include "table/limits.hpp"
#include "text/rounding.hpp"

namespace id3 {
namespace {

constexpr std::size_t most_terms = 10;
static_assert(most_terms <= limits::formula_terms);

constexpr double least_noise = 1e-7;  // less is the rounding of the products
constexpr double rounding_in_noise = 0.02;

// In variances of the noise. A term must stand well clear of chance, and among many rows must also matter.
double least_fall_for_a_term(double rows) {
    return std::max(1.5 * std::log(rows), rows / 500);
}

}  // namespace

Formula short_formula(const Basis& basis, CrossProducts products, const Spread& target, double noise) {
    noise = std::max(noise, least_noise);
    const double least_fall = noise * noise * least_fall_for_a_term(static_cast<double>(target.amount.rows));
    const std::vector<std::size_t> kept = keep_useful(products, sweep_all(products), least_fall, most_terms);

    // Each rounding moves the estimates by a small part of the noise, and the intercept makes up for the
    // rest.
    const double leeway = rounding_in_noise * noise * target.sd;
    Formula formula{.bounds = target.extent};
    long double intercept = target.mean;
    for (const std::size_t i : kept) {
        auto [summand, spread] = basis[i];
        const double slope = products(i, basis.size()) * (target.sd / spread.sd);
        summand.coefficient = rounded_within(slope, leeway / spread.sd);
        if (summand.coefficient == 0) continue;
        intercept -= static_cast<long double>(summand.coefficient) * spread.mean;
        formula.summands.push_back(summand);
    }
    formula.intercept = rounded_within(static_cast<double>(intercept), leeway);
    const bool is_sound = !formula.summands.empty() && std::isfinite(formula.intercept);
    return is_sound ? formula : mean_answer(target).formula;
}

}  // namespace id3
