#include "model/shape/case.hpp"

namespace id3 {
namespace {

Case case_of_list(const RuleList& list) {
    Case choice;
    for (AnswerId rule = 1; rule <= list.last_rule(); ++rule)
        choice.arms.push_back({{list.premise(rule).begin(), list.premise(rule).end()}, rule});
    return choice;
}

}  // namespace

Case case_of(const Shape& shape, NodeId inner) {
    if (shape.is_list()) return case_of_list(shape.list());
    const Tree& tree = shape.tree();
    const Split& split = tree.split(inner);
    const std::span<const NodeId> children = tree.children(inner);
    Case choice;
    choice.arms.reserve(children.size());
    for (BranchId branch = 0; branch < children.size(); ++branch)
        choice.arms.push_back({{condition_of(split, branch)}, children[branch]});
    if (auto leftovers = leftovers_of(split)) choice.otherwise = {std::move(*leftovers), inner};
    return choice;
}

std::optional<Condition> leftovers_of(const Split& split) {
    Condition leftovers{.column = split.column, .test = Test::none, .or_missing = !split.missing_branch};
    if (split.kind == SplitKind::value) {
        leftovers.test = Test::none_of;
        leftovers.values = split.values;
    } else if (split.missing_branch) {
        return std::nullopt;
    }
    return leftovers;
}

}  // namespace id3
