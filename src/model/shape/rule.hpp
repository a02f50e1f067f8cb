// A shape as a stream of if-then rules, which every format of them prints. They are never held all at once.
#pragma once

#include <functional>

#include "model/shape/shape.hpp"

namespace id3 {

struct RuleView {
    std::optional<std::size_t> number;  // none for a fallback
    std::span<const Condition> all_of;  // one for each column, and valid only during the call
    AnswerId answer = overall_answer;
};

using RuleVisitor = std::function<void(const RuleView&)>;

// A row fits one of these at most.
void for_each_rule(const Tree& tree, const RuleVisitor& use);

// In a list, a row takes the first that fits.
void for_each_rule(const Shape& shape, const RuleVisitor& use);

// The conditions of one rule or fallback.
std::vector<Condition> path_to(const Shape& shape, AnswerId answer);

// A row that fits no rule takes the first of these that fits. One that would answer as the next wider one
// does is left out.
void for_each_fallback(const Tree& tree, const AnswersAlike& alike, const RuleVisitor& use);

}  // namespace id3
