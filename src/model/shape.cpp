#include "model/shape.hpp"

#include <numeric>

namespace id3 {
namespace {

Case case_of_list(const RuleList& list) {
    Case choice;
    for (AnswerId rule = 1; rule <= list.last_rule(); ++rule)
        choice.arms.push_back({{list.premise(rule).begin(), list.premise(rule).end()}, rule});
    return choice;
}

}  // namespace

RuleList::RuleList(std::vector<Premise> premises) : premises_(std::move(premises)) {
    premises_.emplace_back();
}

AnswerId RuleList::route(const Cells& cells, std::size_t row) const {
    AnswerId rule = 1;
    while (!fits(rule, cells, row)) ++rule;
    return rule;
}

bool Shape::can_answer(AnswerId answer) const {
    return is_leaf(answer) || (is_tree() && fallback_condition(tree().split(answer)));
}

std::vector<Condition> Shape::conditions_of(AnswerId answer) const {
    if (is_tree()) return path_to(tree(), answer);
    if (is_card()) return {};
    return {list().premise(answer).begin(), list().premise(answer).end()};
}

std::optional<std::size_t> Shape::rule_number(AnswerId answer) const {
    if (is_tree()) return tree().rule_number(answer);
    return is_list() && is_leaf(answer) ? std::optional<std::size_t>(answer) : std::nullopt;
}

RuleRange Shape::rules_under(AnswerId answer) const {
    if (is_tree()) return id3::rules_under(tree(), answer);
    return is_leaf(answer) ? RuleRange{answer, answer} : RuleRange{1, rule_count()};
}

std::vector<std::optional<AnswerId>> Shape::parents() const {
    if (is_tree()) return tree().parents();
    std::vector<std::optional<AnswerId>> found(size(), overall_answer);
    found.front().reset();
    return found;
}

std::vector<AnswerId> Shape::leaves() const {
    if (is_tree()) return tree().leaves();
    std::vector<AnswerId> rules(size() - 1);
    std::iota(rules.begin(), rules.end(), overall_answer + 1);
    return rules;
}

std::vector<ColumnId> Shape::tested_columns() const {
    return visit([](const auto& shape) { return shape.tested_columns(); });
}

AnswerId Shape::route(const Cells& cells, std::size_t row) const {
    return visit([&](const auto& shape) { return shape.route(cells, row); });
}

Shape Shape::with_tests(const std::function<void(ColumnId&, std::span<Code>)>& edit) const {
    if (!is_tree()) {
        std::vector<Premise> edited(premises().begin(), premises().end());
        for (Premise& premise : edited) {
            for (Condition& condition : premise) edit(condition.column, condition.values);
        }
        if (is_list()) return RuleList(std::move(edited));
        return Scorecard(std::move(edited), card().points(), card().cuts());
    }
    TreeBuilder builder;
    for (NodeId node = 0; node < size(); ++node) {
        std::optional<Split> split = is_leaf(node) ? std::nullopt : std::optional(tree().split(node));
        if (split) edit(split->column, split->values);
        builder.add(std::move(split));
    }
    return std::move(builder).finish();
}

Case case_of(const Shape& shape, NodeId inner) {
    if (shape.is_list()) return case_of_list(shape.list());
    const Tree& tree = shape.tree();
    const Split& split = tree.split(inner);
    const std::span<const NodeId> children = tree.children(inner);
    Case choice;
    choice.arms.reserve(children.size());
    for (BranchId branch = 0; branch < children.size(); ++branch)
        choice.arms.push_back({{condition_of(split, branch)}, children[branch]});
    if (auto leftovers = fallback_condition(split)) choice.otherwise = {std::move(*leftovers), inner};
    return choice;
}

void for_each_condition(const Shape& shape, const std::function<void(const Condition&)>& visit) {
    if (!shape.is_tree()) {
        for (const Premise& premise : shape.premises()) std::ranges::for_each(premise, visit);
        return;
    }
    for (NodeId node = 0; node < shape.size(); ++node) {
        for (const Case::Arm& arm : arms_at(shape, node)) visit(arm.when.front());
    }
}

std::optional<Condition> fallback_condition(const Split& split) {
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
