// A split as a program sees it: tests for membership of a set, and the rows that pass none of them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/shape/condition.hpp"
#include "model/shape/tree.hpp"

namespace id3 {

// Any condition on a categorical column. The set holds `values`, and perhaps the missing cell.
struct Membership {
    bool inside = true;  // cells in the set pass; otherwise all others do
    std::vector<std::string> values{};
    bool holds_missing = false;
};

Membership membership_of(const ColumnInfo& column, const Condition& condition);

// The rows that no branch takes, and that get the node's own class. Empty if there can be none.
std::optional<Condition> leftovers_of(const Split& split);

// For a comment beside the class that a node answers with: "rule 3", or that no rule fits.
std::string answer_note(const Tree& tree, NodeId node);

// How a language writes the tests of one number.
struct NumberSyntax {
    std::string cell;  // compares as false, or as unknown, when missing
    std::string is_missing;
    std::string is_filled;
    std::string_view either;  // the operator "or"
    std::string (*literal)(double);
};

// A condition of one split on a numeric column, so with one bound at most.
std::string number_test(const Condition& condition, const NumberSyntax& syntax);

}  // namespace id3
