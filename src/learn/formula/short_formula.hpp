// From a line in many terms to a formula that a person can read: the terms that matter, in round numbers.
#pragma once

#include "learn/formula/basis.hpp"
#include "learn/formula/cross_products.hpp"
#include "table/limits.hpp"

namespace id3 {

constexpr std::size_t most_terms = 10;
static_assert(most_terms <= limits::formula_terms);

// `products` are of the standardised basis and, last, of the line. That and the sd of its `noise` are in sds
// of the target. The formula is the mean if no term matters, or if its sum could be too large to hold.
Formula short_formula(const Basis& basis, CrossProducts products, const Spread& target, double noise);

}  // namespace id3
