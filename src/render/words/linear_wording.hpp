// Terms and amounts in words. All of it is safe to print on a terminal.
#pragma once

#include <limits>

#include "model/answer/design.hpp"

namespace id3 {

// Rounded to significant digits, so that no number but zero shows as 0.
std::string significant(double number, int digits);

// An error or an estimate in the units of the target.
std::string shown_amount(double amount);
std::string shown_r2(std::optional<double> r2);

// A column's name, in quotes if it could be misread as part of an equation.
std::string shown_variable(std::string_view name);

// The same, or `days(signup)` or `hour(signup)`.
std::string shown_variable(const ColumnInfo& column);

// A whole line that says what `days` means, if one of those columns needs it.
std::string_view remark_on_days(const Schema& schema, std::span<const ColumnId> columns);

// To so many digits, or as a date.
std::string shown_cell(const ColumnInfo& column, double number,
                       int digits = std::numeric_limits<double>::max_digits10);

// `intercept`, `x^2`, `[island = Dream]`
std::string describe(const Schema& schema, const Term& term);

}  // namespace id3
