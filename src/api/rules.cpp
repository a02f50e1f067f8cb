#include <id3/rules.hpp>

#include "api/internals.hpp"
#include "evaluate/importance.hpp"
#include "model/shape/rule.hpp"
#include "render/words/wording.hpp"

namespace id3 {
namespace {

Variable variable_of(const ColumnInfo& column) {
    using Part = Variable::Part;
    constexpr std::array in_order_of_date_parts{Part::moment, Part::weekday, Part::month, Part::hour};
    if (!column.date) return {column.name};
    return {column.name, in_order_of_date_parts.at(static_cast<std::size_t>(column.date->part))};
}

// For one that has a single bound, or none.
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
    return condition.above ? Op::above : Op::at_most;
}

void add_condition(const Schema& schema, const Condition& condition, Rule& rule) {
    if (condition.above && condition.up_to) {
        Condition low = condition;
        Condition high = condition;
        low.up_to = high.above = std::nullopt;
        add_condition(schema, low, rule);
        return add_condition(schema, high, rule);
    }
    const ColumnInfo& column = schema.columns[condition.column];
    Rule::Condition own{.variable = variable_of(column),
                        .op = op_of(condition),
                        .bound = condition.above.value_or(condition.up_to.value_or(0)),
                        .or_missing = condition.or_missing,
                        .text = describe(schema, condition)};
    for (const Code value : condition.values) own.values.push_back(column.values[value]);
    rule.conditions.push_back(std::move(own));
}

Rule::Term term_of(const Schema& schema, const Term& term, double coefficient, double stand_in) {
    const ColumnInfo& column = schema.columns[term.column];
    if (term.kind == Term::Kind::indicator)
        return {
            .variable = variable_of(column), .value = column.values[term.value], .coefficient = coefficient};
    return {.variable = variable_of(column),
            .power = term.power,
            .coefficient = coefficient,
            .stand_in = stand_in};
}

std::optional<double> weight_if_any(const Schema& schema, double weight) {
    return schema.is_weighted() ? std::optional(weight) : std::nullopt;
}

Rule rule_at(const Classifier& model, AnswerId answer) {
    const ClassAnswers& answers = model.answers;
    Rule rule{.rows = answers.rows(answer),
              .weight = weight_if_any(model.schema, answers.weight(answer)),
              .label = model.class_name(answer),
              .correct = answers.correct(answer),
              .shares = answers.shares(answer, model.schema.target.values.size())};
    if (const auto positive = answers.aim().positive) {
        rule.probability = answers.share(answer, *positive);
        rule.lift = answers.lift(answer, *positive);
    }
    return rule;
}

Rule rule_at(const RegressionTree& model, AnswerId answer) {
    const NumberAnswer& own = model.answers[answer];
    Rule::Formula formula{.intercept = own.formula.intercept,
                          .least = own.formula.bounds.least,
                          .most = own.formula.bounds.most,
                          .rmse = own.rmse};
    for (const auto& [term, coefficient, stand_in] : own.formula.summands)
        formula.terms.push_back(term_of(model.schema, term, coefficient, stand_in));
    return {.rows = own.amount.rows,
            .weight = weight_if_any(model.schema, own.amount.weight),
            .mean = own.mean,
            .sd = own.sd,
            .formula = std::move(formula)};
}

template <typename RuleModel>
Rules rules_in(const RuleModel& model, const Shape& shape) {
    Rules rules;
    const auto add = [&](const RuleView& view) {
        Rule& rule = (view.number ? rules.rules : rules.fallbacks).emplace_back(rule_at(model, view.answer));
        rule.number = view.number;
        for (const Condition& condition : view.all_of) add_condition(model.schema, condition, rule);
    };
    for_each_rule(shape, add);
    // Fallbacks are printed only where the answer differs, but here their figures must be the model's too.
    if (!shape.is_list())
        for_each_fallback(
            shape.tree(), [](AnswerId, AnswerId) { return false; }, add);
    for (const auto& [column, share] : importances(model.shape, model.answers))
        rules.importance.push_back({variable_of(model.schema.columns[column]), share});
    return rules;
}

Rules rules_in(const LinearModel& model, const Shape& /*shape*/) {
    const Equation& equation = model.equation;
    Rule::Formula formula{.intercept = equation.coefficients.front().estimate,
                          .intercept_error = equation.coefficients.front().std_error,
                          .rmse = equation.rmse,
                          .r2 = equation.r2};
    for (std::size_t i = 1; i < equation.coefficients.size(); ++i) {
        const Term& term = equation.design.terms[i];
        const auto& [estimate, std_error] = equation.coefficients[i];
        formula.terms.push_back(term_of(model.schema, term, estimate, equation.design.scaling_of(term).mean));
        formula.terms.back().std_error = std_error;
    }
    return {
        {{.number = 1, .rows = equation.rows, .mean = equation.target_mean, .formula = std::move(formula)}}};
}

}  // namespace

Rules rules_of(const Model& model) {
    const TrainedModel& own = Internals::of(model);
    Rules rules = own.visit([&](const auto& kind) { return rules_in(kind, own.shape); });
    if (const auto* answers = std::get_if<ClassAnswers>(&own.answers)) {
        const std::vector<std::string>& classes = own.schema.target.values;
        if (const auto positive = answers->aim().positive) rules.positive = classes[*positive];
        if (const auto& costs = answers->aim().costs) rules.costs = costs->listed(classes);
    }
    return rules;
}

}  // namespace id3
