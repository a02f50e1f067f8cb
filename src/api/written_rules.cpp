// A model from the public Rules, which go the way of rules that were written as text.
#include <id3/rules.hpp>

#include "api/call.hpp"
#include "api/given_rules.hpp"
#include "api/internals.hpp"
#include "api/objective.hpp"
#include "model/needed_values.hpp"
#include "model/rule_statistics.hpp"
#include "table/date_parts.hpp"

namespace id3 {
namespace {

// Adds one rule, whose number is the position of all its words.
class RuleTranslator {
public:
    explicit RuleTranslator(WrittenRules& written) : written_(written), number_(written.rules.size() + 1) {}

    void add(const Rule& rule) {
        if (!written_.rules.empty() && !written_.rules.back().premise)
            throw written_.locator.error_at(number_ - 1,
                                            "it has no conditions, so no row could reach the rules after it");
        if (written_.is_scorecard && (rule.conditions.empty() || rule.label || rule.formula))
            throw error("a rule of a scorecard needs conditions, and has no label or formula");
        WrittenRule own{number_};
        if (rule.points) own.points = finite(*rule.points);
        if (!rule.conditions.empty()) own.premise.emplace();
        for (const Rule::Condition& condition : rule.conditions)
            own.premise->parts.push_back(expression_of(condition));
        if (rule.label) own.label = token_of(*rule.label);
        if (rule.formula) own.formula = formula_of(*rule.formula);
        written_.rules.push_back(std::move(own));
    }

private:
    [[nodiscard]] Error error(const char* problem) const {
        return written_.locator.error_at(number_, problem);
    }

    [[nodiscard]] double finite(double number) const {
        if (!std::isfinite(number)) throw error("it holds a number that is not finite");
        return number;
    }

    [[nodiscard]] Token token_of(const std::string& value) const { return {value, number_}; }
    [[nodiscard]] Token token_of(const Variable& variable) const {
        return {.text = variable.column, .position = number_, .part = date_part_in(variable)};
    }

    [[nodiscard]] Expression expression_of(const Rule::Condition& condition) const {
        using enum Comparator;
        // In the order of Rule::Condition::Op.
        constexpr std::array comparators{equal,      equal,          unequal,  at_most, greater,
                                         is_missing, is_not_missing, at_least, less};
        Predicate test{token_of(condition.variable), comparators.at(static_cast<std::size_t>(condition.op))};
        if (test.comparator >= is_missing) return {Expression::Kind::predicate, test};
        if (compares_order(test.comparator)) {
            test.operands = {{.position = number_, .number = finite(condition.bound)}};
        } else if (condition.values.empty() ||
                   (condition.op == Rule::Condition::Op::equals && condition.values.size() > 1)) {
            throw error("Op::equals needs one value, and Op::in and Op::not_in at least one");
        } else {
            for (const std::string& value : condition.values) test.operands.push_back(token_of(value));
        }
        Expression any{.kind = Expression::Kind::any_of, .parts = {{Expression::Kind::predicate, test}}};
        if (condition.or_missing)
            any.parts.push_back({Expression::Kind::predicate, {test.column, is_missing}});
        return any;
    }

    WrittenFormula formula_of(const Rule::Formula& formula) {
        WrittenFormula own{finite(formula.intercept)};
        if (formula.least || formula.most)
            own.bounds = {finite(formula.least.value_or(Formula::unbounded.least)),
                          finite(formula.most.value_or(Formula::unbounded.most))};
        for (const Rule::Term& term : formula.terms) {
            if (!term.value && term.power != 1) throw error("a rule's formula cannot have powers");
            own.terms.push_back({finite(term.coefficient), token_of(term.variable)});
            if (term.value) own.terms.back().value = token_of(*term.value);
            if (term.stand_in)
                written_.imputations.push_back({token_of(term.variable), finite(*term.stand_in)});
        }
        return own;
    }

    WrittenRules& written_;
    std::size_t number_;
};

}  // namespace

Model model_from_rules(const Rules& rules, const Table& table, const Context& context) {
    Call call(context);
    return call.run([&] {
        WrittenRules written{
            {[](std::size_t number) { return message("rule {}", number); }, Error::Kind::usage}};
        written.base = rules.base;
        written.is_scorecard = rules.base || std::ranges::any_of(rules.rules, [](const Rule& rule) {
                                   return rule.points.has_value();
                               });
        if (!std::isfinite(rules.base.value_or(0))) throw usage_error("the base is not finite");
        for (const std::vector<Rule>* part : {&rules.rules, &rules.fallbacks}) {
            for (const Rule& rule : *part) RuleTranslator(written).add(rule);
        }
        if (table.task() == Task::regression && (rules.positive || !rules.costs.empty()))
            throw usage_error("{} and {} apply to classes, and the table's target holds numbers",
                              option::written_positive, option::written_costs);

        const Dataset& data = Internals::of(table);
        const Selection all(data.cells);
        Schema schema = data.schema;
        const GivenRules given = given_rules(written, schema, data, call.feedback());
        Objective objective = objective_for(rules, data);
        if (written.is_scorecard) choose_class_for_points(objective, data, call.feedback());
        RuleSet model = refit_rules(given, schema, all, objective);
        model.bins = bins_of_tested_columns(model.shape, model.answers, data);
        add_rule_statistics(model, all);
        return Internals::wrap(without_needless_values(model).value_or(model));
    });
}

}  // namespace id3
