// Terms and amounts in words. All of it is safe to print on a terminal.
#pragma once

#include "model/answer/design.hpp"

namespace id3 {

// Rounded to significant digits, so that no number but zero shows as 0.
std::string significant(double number, int digits);

// An error or an estimate in the units of the target.
std::string shown_amount(double amount);
std::string shown_r2(std::optional<double> r2);

// A column's name, in quotes if it could be misread as part of an equation.
std::string shown_variable(std::string_view name);

// `intercept`, `x^2`, `[island = Dream]`
std::string describe(const Schema& schema, const Term& term);

}  // namespace id3
