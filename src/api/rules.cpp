// A model's rules as the public data.
#include <id3/rules.hpp>

#include "api/internals.hpp"
#include "learn/importance.hpp"
#include "render/words/wording.hpp"
#include "table/date_parts.hpp"

namespace id3 {
namespace {

// For a condition that has a single bound, or none.
Rule::Condition::Op op_of(const Condition& condition) {
    using Op = Rule::Condition::Op;
    switch (condition.test) {
        case Test::equals: return Op::equals;
        case Test::one_of: return Op::in;
        case Test::none_of: return Op::not_in;
        case Test::any: return Op::is_not_missing;
        case Test::none: return Op::is_missing;
        case Test::range: break;
    }
    if (condition.above) return condition.is_written_from ? Op::at_least : Op::above;
    return condition.is_written_below ? Op::below : Op::at_most;
}

Rule::Condition condition_of(const Schema& schema, const Condition& condition) {
    const ColumnInfo& column = schema.columns[condition.column];
    Rule::Condition own{
        .variable = variable_of(column),
        .op = op_of(condition),
        .bound = condition.lower_bound().value_or(condition.upper_bound().value_or(Bound())).number,
        .or_missing = condition.or_missing,
        .text = describe(schema, condition)};
    for (const Code value : condition.values) own.values.push_back(column.values[value]);
    return own;
}

Rule::Term term_of(const Schema& schema, const Term& term, double coefficient, double imputed) {
    const ColumnInfo& column = schema.columns[term.column];
    if (term.kind == Term::Kind::indicator)
        return {
            .variable = variable_of(column), .value = column.values[term.value], .coefficient = coefficient};
    return {.variable = variable_of(column),
            .power = term.power,
            .coefficient = coefficient,
            .stand_in = imputed};
}

Rule::Formula formula_of(const Schema& schema, const Equation& equation) {
    Rule::Formula formula{.intercept = equation.coefficients.front().estimate,
                          .intercept_error = equation.coefficients.front().std_error,
                          .rmse = equation.rmse,
                          .r2 = equation.r2};
    for (std::size_t i = 1; i < equation.coefficients.size(); ++i) {
        const Term& term = equation.design.terms[i];
        const auto& [estimate, std_error] = equation.coefficients[i];
        formula.terms.push_back(term_of(schema, term, estimate, equation.design.scaling_of(term).mean));
        formula.terms.back().std_error = std_error;
    }
    return formula;
}

Rule::Formula formula_of(const Schema& schema, const NumberAnswer& answer) {
    Rule::Formula formula{.intercept = answer.formula.intercept,
                          .least = answer.formula.bounds.least,
                          .most = answer.formula.bounds.most,
                          .rmse = answer.rmse};
    for (const auto& [term, coefficient, imputed] : answer.formula.summands)
        formula.terms.push_back(term_of(schema, term, coefficient, imputed));
    return formula;
}

Rule rule_of(const RuleSet& model, const RuleView& view) {
    const Answers& answers = model.answers;
    const AnswerId answer = view.answer;
    Rule rule{.number = view.number, .rows = answers.rows(answer)};
    const std::span<const MissingCount> missing = model.missing_in(answer);
    for (const Condition& condition : view.all_of) {
        const auto count = std::ranges::find(missing, condition.column, &MissingCount::column);
        for (const Condition& part : with_bounds_apart(condition)) {
            rule.conditions.push_back(condition_of(model.schema, part));
            if (count != missing.end()) rule.conditions.back().missing_rows = count->rows;
        }
    }
    if (view.points) {
        rule.rows = model.rule_rows[view.number.value() - 1];
        rule.points = view.points;
        return rule;
    }
    if (model.linear) {
        rule.mean = model.training_mean();
        rule.formula = formula_of(model.schema, model.linear->equation);
        return rule;
    }
    if (model.schema.is_weighted()) rule.weight = answers.weight(answer);
    if (!model.has_classes()) {
        rule.mean = answers.number(answer).mean;
        rule.sd = answers.number(answer).sd;
        rule.formula = formula_of(model.schema, answers.number(answer));
        return rule;
    }
    rule.label = model.class_name(answer);
    rule.correct = answers.correct(answer);
    rule.shares = answers.all_shares(answer, model.schema.target.values.size());
    if (answers.positive()) {
        rule.probability = answers.rate(answer);
        rule.lift = answers.lift(answer);
    }
    return rule;
}

}  // namespace

Rules rules_of(const Model& model) {
    const RuleSet& own = Internals::of(model);
    Rules rules;
    for_each_rule(own, [&](const RuleView& view) { rules.rules.push_back(rule_of(own, view)); });
    // Fallbacks are printed only where the answer differs, but here their figures must be the model's too.
    for_each_fallback(
        own, [&](const RuleView& view) { rules.fallbacks.push_back(rule_of(own, view)); }, Fallbacks::all);
    for (const auto& [column, share] : importances(own))
        rules.importance.push_back({variable_of(own.schema.columns[column]), share});
    const std::vector<std::string>& classes = own.schema.target.values;
    if (const auto positive = own.answers.positive()) rules.positive = classes[*positive];
    if (const auto& costs = own.answers.objective().costs) rules.costs = costs->listed(classes);
    if (own.shape.is_card()) rules.base = own.shape.card().base_amount();
    if (own.curve) rules.curve = {own.curve->intercept, own.curve->slope};
    return rules;
}

}  // namespace id3
