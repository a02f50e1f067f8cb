// Conditions in words, for rules, trees and pictures. All of it is safe to print on a terminal.
#pragma once

#include <span>
#include <string>

#include "model/class_counts.hpp"
#include "model/condition.hpp"
#include "model/rule_set.hpp"
#include "model/tree.hpp"

namespace id3 {

// With a backslash before each quote and backslash, and escapes for what cannot be printed.
std::string double_quoted(std::string_view text);

// A name or value, in quotes if it could be misread as part of a rule.
std::string shown(std::string_view text);

// `age`, `weekday(pickup)`
std::string shown(const ColumnInfo& column);

// A number, or a date.
std::string shown_bound(const ColumnInfo& column, double bound);

// The earliest that passes.
double first_hour(const Condition& range);

// `{a,`, `b,`, `c}`: a line may break between them.
std::vector<std::string> set_parts(const ColumnInfo& column, std::span<const Code> values);

// Just as the model holds it: `Wind = Weak`, `3.5 < age <= 12`, `(age > 3.5 OR age is missing)`
std::string describe(const Schema& schema, const Condition& condition);

// Only its bounds or its values, which it must have.
std::string describe_filled(const ColumnInfo& column, const Condition& condition);

// `(age > 3.5 OR age is missing)`, from its first part.
std::string or_missing(std::string_view test, const ColumnInfo& column);

// `Outlook = Rain AND Wind = Weak`
std::string describe(const Schema& schema, std::span<const Condition> path);

// A weight, or a count that may be one.
std::string shown_weight(double weight);

// `No: 5, Yes: 9`, or `No: 5 (weight 2.5)`
std::string describe(const Schema& schema, ClassCounts counts);

// "rule 3", or "rules 3–9" for a subtree.
std::string rule_numbers(const Tree& tree, NodeId node);

constexpr std::string_view fallback_heading = "For values that no rule covers";

// A split at which some row could find no branch, told by the rules below it and not by its conditions.
struct Fallback {
    NodeId node = Tree::root;
    std::string cause;  // "age is missing", "Wind is missing or new"
    std::string rules;  // "3–9"

    [[nodiscard]] std::string place() const { return cause + " in rules " + rules; }
};

std::vector<Fallback> fallbacks_of(const RuleSet& model);

using ConditionWording = std::function<std::string(const Condition&)>;

// "IF a AND b", "ELSE IF c", "OTHERWISE" or "ALWAYS". `joint` goes between two conditions.
std::string premise_of(const Shape& shape, const RuleView& rule, const ConditionWording& wording,
                       std::string_view joint);

// For a remark beside an answer: "rule 3", or that no rule fits.
std::string answer_note(std::optional<std::size_t> rule);

}  // namespace id3
