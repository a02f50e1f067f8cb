#include "model/shape/rule.hpp"

#include "model/shape/walk.hpp"

namespace id3 {

void for_each_rule(const Tree& tree, const RuleVisitor& use) {
    walk(tree, [&](const Visit& visit) {
        if (tree.is_leaf(visit.node)) use({tree.rule_number(visit.node), visit.path, visit.node});
    });
}

void for_each_rule(const Shape& shape, const RuleVisitor& use) {
    if (!shape.is_list()) return for_each_rule(shape.tree(), use);
    for (const AnswerId rule : shape.leaves()) use({rule, shape.list().premise(rule), rule});
}

std::vector<Condition> path_to(const Shape& shape, AnswerId answer) {
    if (!shape.is_list()) return path_to(shape.tree(), answer);
    return {shape.list().premise(answer).begin(), shape.list().premise(answer).end()};
}

void for_each_fallback(const Tree& tree, const AnswersAlike& alike, const RuleVisitor& use) {
    walk(tree, {}, [&](const Visit& visit) {
        if (tree.is_leaf(visit.node) || (visit.parent && alike(*visit.parent, visit.node))) return;
        use({std::nullopt, visit.path, visit.node});
    });
}

}  // namespace id3
