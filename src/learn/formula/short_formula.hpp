// From a line in many terms to a formula that a person can read: the terms that matter, in round numbers.
#pragma once

#include "learn/formula/basis.hpp"
#include "learn/formula/cross_products.hpp"

namespace id3 {

// `products` are of the standardised basis and, last, of the line. That and the sd of its `noise` are in sds
// of the target. The formula is the mean if no term matters, or if a coefficient is too large to hold.
Formula short_formula(const Basis& basis, CrossProducts products, const Spread& target, double noise);

}  // namespace id3
