#include "model/shape/rule.hpp"

#include "model/shape/walk.hpp"

namespace id3 {

void for_each_rule(const Tree& tree, const RuleVisitor& use) {
    walk(tree, [&](const Visit& visit) {
        if (tree.is_leaf(visit.node)) use({tree.rule_number(visit.node), visit.path, visit.node});
    });
}

void for_each_fallback(const Tree& tree, const AnswersAlike& alike, const RuleVisitor& use) {
    walk(tree, {}, [&](const Visit& visit) {
        if (tree.is_leaf(visit.node) || (visit.parent && alike(*visit.parent, visit.node))) return;
        use({std::nullopt, visit.path, visit.node});
    });
}

}  // namespace id3
