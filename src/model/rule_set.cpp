#include "model/rule_set.hpp"

#include <algorithm>
#include <set>

namespace id3 {
namespace {

bool is_ranked(const RuleSet& model) {
    return model.answers.positive() && model.shape.is_tree();
}

}  // namespace

std::span<const MissingCount> RuleSet::missing_in(AnswerId rule) const {
    const auto [first, end] =
        std::equal_range(missing.begin(), missing.end(), MissingCount{rule},
                         [](const MissingCount& a, const MissingCount& b) { return a.rule < b.rule; });
    return {first, end};
}

std::vector<Term> RuleSet::terms() const {
    if (linear) return {linear->equation.design.terms.begin() + 1, linear->equation.design.terms.end()};
    std::vector<Term> found;
    for (AnswerId answer = 0; answers.has_formulas() && answer < answers.size(); ++answer) {
        if (!shape.can_answer(answer)) continue;
        for (const Summand& summand : answers.formula(answer).summands) found.push_back(summand.term);
    }
    return found;
}

std::vector<ColumnId> RuleSet::used_columns() const {
    const std::vector<ColumnId> tested = shape.tested_columns();
    std::set<ColumnId> columns(tested.begin(), tested.end());
    for (const Term& term : terms()) columns.insert(term.column);
    return {columns.begin(), columns.end()};
}

RuleSet linear_model(Schema schema, Equation equation) {
    Answers answers(Leaves::mean);
    answers.add({.amount = {equation.rows, static_cast<double>(equation.rows)},
                 .mean = equation.target_mean,
                 .rmse = equation.rmse});
    return {std::move(schema), Tree::one_leaf(), std::move(answers), LinearAnswer(std::move(equation))};
}

void add_answer_by_curve(RuleSet& model, ClassCounts counts) {
    Answers& answers = model.answers;
    if (answers.size() == overall_answer) return answers.add_decided(counts, std::nullopt);
    std::vector<ClassShare> shares;
    std::vector<ClassCount> expected;
    ClassId label = 0;
    for (const double share :
         model.curve.value().shares_at(model.total_at(answers.size()), answers.counts(overall_answer))) {
        if (share > 0) {
            shares.push_back({label, share});
            expected.push_back({label, 1, share});
        }
        ++label;
    }
    answers.add(answers.objective().decide(expected, answers.label(overall_answer)), counts,
                std::move(shares));
}

std::vector<AnswerId> in_printed_order(const RuleSet& model, std::vector<AnswerId> rules) {
    if (is_ranked(model))
        std::ranges::stable_sort(rules, std::greater{},
                                 [&](AnswerId rule) { return model.answers.rate(rule); });
    return rules;
}

void for_each_rule(const RuleSet& model, const RuleVisitor& use, RuleOrder order) {
    const Shape& shape = model.shape;
    if (shape.is_card()) {
        for (std::size_t index = 0; index < shape.rule_count(); ++index)
            use({index + 1, shape.premises()[index], overall_answer, shape.card().amount_of_rule(index)});
        return;
    }
    if (shape.is_list() || (order == RuleOrder::as_printed && is_ranked(model))) {
        for (const AnswerId rule : in_printed_order(model, shape.leaves()))
            use({shape.rule_number(rule), shape.conditions_of(rule), rule});
        return;
    }
    walk(shape.tree(), [&](const Visit& visit) {
        if (shape.is_leaf(visit.node)) use({shape.rule_number(visit.node), visit.path, visit.node});
    });
}

void for_each_fallback(const RuleSet& model, const RuleVisitor& use, Fallbacks which) {
    if (!model.shape.is_tree()) return;
    const AnswersAlike alike = model.answers.alike();
    walk(model.shape.tree(), {}, [&](const Visit& visit) {
        if (model.shape.is_leaf(visit.node)) return;
        if (which == Fallbacks::all || !visit.parent || !alike(*visit.parent, visit.node))
            use({std::nullopt, visit.path, visit.node});
    });
}

}  // namespace id3
