// Conditions in words, for rules, trees and pictures. All of it is safe to print on a terminal.
#pragma once

#include <span>
#include <string>

#include "model/answer/class_counts.hpp"
#include "model/shape/condition.hpp"
#include "model/shape/tree.hpp"

namespace id3 {

// With a backslash before each quote and backslash, and escapes for what cannot be printed.
std::string double_quoted(std::string_view text);

// A name or value, in quotes if it could be misread as part of a rule.
std::string shown(std::string_view text);

// `Wind = Weak`, `3.5 < age <= 12`, `(age > 3.5 OR age is missing)`
std::string describe(const Schema& schema, const Condition& condition);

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

// Above a list of inner nodes, each of which is named as "rules 3–9, at age".
constexpr std::string_view fallback_heading =
    "Where no rule covers a value, the rules that were still open answer together:";
std::string fallback_place(const Schema& schema, const Tree& tree, NodeId inner);

// For a remark beside an answer: "rule 3", or that no rule fits.
std::string answer_note(std::optional<std::size_t> rule);

}  // namespace id3
