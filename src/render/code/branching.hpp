// A condition as a program tests it: for membership of a set, or by comparing a number.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/shape/condition.hpp"

namespace id3 {

// Any condition on a categorical column. The set holds `values`, and perhaps the missing cell.
struct Membership {
    bool inside = true;  // cells in the set pass; otherwise all others do
    std::vector<std::string> values{};
    bool holds_missing = false;
};

Membership membership_of(const ColumnInfo& column, const Condition& condition);

// How a language writes the tests of one number.
struct NumberSyntax {
    std::string cell;  // compares as false, or as unknown, when missing
    std::string is_missing;
    std::string is_filled;
    std::string_view both;    // the operator "and"
    std::string_view either;  // the operator "or"
    std::string (*literal)(double);
};

// Any condition on a numeric column.
std::string number_test(const Condition& condition, const NumberSyntax& syntax);

}  // namespace id3
