// A model from rules that a person wrote or edited.
#include <algorithm>
#include <id3/rules.hpp>
#include <limits>
#include <map>
#include <set>

#include "api/call.hpp"
#include "api/internals.hpp"
#include "api/objective.hpp"
#include "model/needed_values.hpp"
#include "model/rule_statistics.hpp"
#include "table/date_parts.hpp"
#include "table/limits.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

// Puts one rule into the columns and codes of a table. Its errors name the rule.
class RuleReader {
public:
    RuleReader(const Schema& schema, std::size_t number) : schema_(schema), number_(number) {}

    [[nodiscard]] RuleList::Premise premise_of(const Rule& rule) const {
        RuleList::Premise premise;
        for (const Rule::Condition& written : rule.conditions) {
            const Condition condition = condition_of(written);
            const auto earlier = std::ranges::find(premise, condition.column, &Condition::column);
            if (earlier == premise.end()) {
                premise.push_back(condition);
                continue;
            }
            *earlier = intersection(*earlier, condition);
            if (earlier->above && earlier->up_to && *earlier->above >= *earlier->up_to)
                *earlier = {.column = earlier->column, .test = Test::none, .or_missing = earlier->or_missing};
            if (earlier->test == Test::none && !earlier->or_missing)
                throw error("no cell of " + in_quotes(written.variable.column) +
                            " can meet all its conditions");
        }
        if (premise.size() > limits::rule_conditions)
            throw error(fmt::format("it tests over {} columns", limits::rule_conditions));
        return premise;
    }

    [[nodiscard]] Code code_of(const ColumnInfo& column, const std::string& value) const {
        const auto found = std::ranges::find(column.values, value);
        if (found != column.values.end()) return static_cast<Code>(found - column.values.begin());
        throw error(fmt::format("{} has no value {}{}", in_quotes(column.name), in_quotes(value),
                                did_you_mean(value, column.values)));
    }

    // `imputed` holds what earlier formulas count a missing number as, since a model has one for each column.
    [[nodiscard]] Formula formula_of(const Rule::Formula& written,
                                     std::map<ColumnId, double>& imputed) const {
        if (!written.terms.empty() && !(written.least && written.most))
            throw error("its formula has terms, so it needs a least and a most to hold the estimate within");
        Formula formula{finite(written.intercept),
                        {},
                        {finite(written.least.value_or(written.intercept)),
                         finite(written.most.value_or(written.intercept))}};

        if (written.terms.size() > limits::formula_terms)
            throw error(fmt::format("it has over {} terms", limits::formula_terms));
        if (written.terms.empty()) {
            if (written.intercept < formula.bounds.least || written.intercept > formula.bounds.most)
                throw error("its intercept lies outside its least and most; change or unset them too");
            return {written.intercept};
        }
        if (formula.bounds.least > formula.bounds.most) throw error("its least is above its most");
        for (const Rule::Term& term : written.terms) formula.summands.push_back(summand_of(term, imputed));
        const auto place = [](const Summand& summand) {
            return std::pair(summand.term.column, summand.term.value);
        };
        std::ranges::sort(formula.summands, {}, place);
        if (std::ranges::adjacent_find(formula.summands, {}, place) != formula.summands.end())
            throw error("it has a term twice");
        return formula;
    }

    [[nodiscard]] Error error(std::string_view problem) const {
        return usage_error("rule {}: {}", number_, problem);
    }

private:
    [[nodiscard]] double finite(double number) const {
        if (!std::isfinite(number)) throw error("it holds a number that is not finite");
        return number;
    }

    [[nodiscard]] ColumnId column_of(const Variable& variable) const {
        const auto found = std::ranges::find(schema_.columns, variable, variable_of);
        if (found != schema_.columns.end()) return static_cast<ColumnId>(found - schema_.columns.begin());
        const std::vector<std::string> names = schema_.column_names();
        if (std::ranges::count(names, variable.column) > 0)
            throw error("the table has no such part of " + in_quotes(variable.column));
        throw error("the table has no column " + in_quotes(variable.column) +
                    did_you_mean(variable.column, names));
    }

    void require_kind(ColumnId column, bool is_numeric) const {
        const ColumnInfo& info = schema_.columns[column];
        if (info.is_numeric() != is_numeric)
            throw error(in_quotes(info.name) + (is_numeric ? " holds categories, and not numbers"
                                                           : " holds numbers, and not categories"));
    }

    [[nodiscard]] Condition condition_of(const Rule::Condition& written) const {
        using Op = Rule::Condition::Op;
        const ColumnId column = column_of(written.variable);
        if (written.op == Op::is_missing) return {.column = column, .test = Test::none, .or_missing = true};
        if (written.op == Op::is_not_missing) return {.column = column, .test = Test::any};

        Condition condition{.column = column, .test = Test::range, .or_missing = written.or_missing};
        const bool is_range = written.op == Op::at_most || written.op == Op::above;
        require_kind(column, is_range);
        if (is_range) {
            (written.op == Op::above ? condition.above : condition.up_to) = finite(written.bound);
            return condition;
        }
        std::set<Code> values;
        for (const std::string& value : written.values)
            values.insert(code_of(schema_.columns[column], value));
        if (values.empty() || (written.op == Op::equals && values.size() > 1))
            throw error("Op::equals needs one value, and Op::in and Op::not_in at least one");
        condition.values.assign(values.begin(), values.end());
        condition.test = written.op == Op::equals ? Test::equals
                         : written.op == Op::in   ? Test::one_of
                                                  : Test::none_of;
        return condition;
    }

    [[nodiscard]] Summand summand_of(const Rule::Term& term, std::map<ColumnId, double>& imputed) const {
        const ColumnId column = column_of(term.variable);
        require_kind(column, !term.value);
        if (term.value)
            return {{Term::Kind::indicator, column, 0, code_of(schema_.columns[column], *term.value)},
                    finite(term.coefficient)};
        if (term.power != 1) throw error("a rule's formula cannot have powers");
        if (!term.stand_in)
            throw error("the term of " + in_quotes(term.variable.column) +
                        " needs a stand_in, for a missing number");
        if (imputed.try_emplace(column, finite(*term.stand_in)).first->second != *term.stand_in)
            throw error("its stand_in for " + in_quotes(term.variable.column) +
                        " differs from an earlier rule's");
        return {{Term::Kind::power, column, 1}, finite(term.coefficient), *term.stand_in};
    }

    const Schema& schema_;
    std::size_t number_;
};

// The rules and then the fallbacks. If the last has conditions, one follows that has none and states nothing.
std::vector<Rule> in_one_list(const Rules& rules) {
    std::vector<Rule> list = rules.rules;
    list.insert(list.end(), rules.fallbacks.begin(), rules.fallbacks.end());
    if (list.empty() || !list.back().conditions.empty()) list.emplace_back();
    if (list.size() > limits::list_rules)
        throw usage_error("a list holds at most {}, and these are {}", count_of(limits::list_rules, "rule"),
                          with_commas(list.size()));
    return list;
}

RuleList shape_of(std::span<const Rule> rules, const Schema& schema) {
    std::vector<RuleList::Premise> premises;
    for (const Rule& rule : rules.first(rules.size() - 1)) {
        const RuleReader reader(schema, premises.size() + 1);
        if (rule.conditions.empty())
            throw reader.error("it has no conditions, so no row could reach the rules after it");
        premises.push_back(reader.premise_of(rule));
    }
    return RuleList(std::move(premises));
}

// The rows that give a rule its figures. They are its own, unless none reaches it. Then they are those that
// meet its conditions and went to earlier rules, or else all the rows.
struct Evidence {
    Buffer<RowId> rows{};
    bool are_its_own = true;
};

// By answer: first for all the rows, and then for each rule.
std::vector<Evidence> evidence_for(const RuleList& list, const Selection& all) {
    const Cells& cells = all.cells();
    std::vector<Evidence> evidence(list.size());
    evidence[overall_answer].rows.assign(all.rows().begin(), all.rows().end());
    for (const RowId row : all.rows()) evidence[list.route(cells, row)].rows.push_back(row);
    for (AnswerId rule = 1; rule < list.size(); ++rule) {
        Evidence& found = evidence[rule];
        if (!found.rows.empty()) continue;
        found.are_its_own = false;
        std::ranges::copy_if(all.rows(), std::back_inserter(found.rows),
                             [&](RowId row) { return list.fits(rule, cells, row); });
        if (found.rows.empty()) found.rows = evidence[overall_answer].rows;
    }
    return evidence;
}

Answers class_answers(std::span<const Rule> rules, const Schema& schema, const Selection& all,
                      std::span<const Evidence> evidence, const Objective& objective) {
    Answers answers(objective);
    answers.add_decided(count_classes(all, all.rows()), std::nullopt);
    for (const Rule& rule : rules) {
        const RuleReader reader(schema, answers.size());
        if (rule.formula) throw reader.error("it has a formula, and the table's target holds classes");
        const Evidence& own = evidence[answers.size()];
        const std::vector<ClassCount> counts = count_classes(all, own.rows);
        const ClassId label = rule.label ? reader.code_of(schema.target, *rule.label)
                                         : objective.decide(counts, answers.label(overall_answer));
        own.are_its_own ? answers.add(label, counts) : answers.add_without_rows(label, shares_of(counts));
    }
    return answers;
}

Answers number_answers(std::span<const Rule> rules, const Schema& schema, const Selection& all,
                       std::span<const Evidence> evidence) {
    std::vector<NumberAnswer> found{mean_answer(spread_of_target(all, all.rows()))};
    std::map<ColumnId, double> imputed;
    bool are_means = true;
    for (const Rule& rule : rules) {
        const RuleReader reader(schema, found.size());
        if (rule.label) throw reader.error("it has a label, and the table's target holds numbers");
        const Evidence& own = evidence[found.size()];
        NumberAnswer answer = mean_answer(spread_of_target(all, own.rows));
        if (!own.are_its_own) answer.amount = {};
        if (rule.formula) answer.formula = reader.formula_of(*rule.formula, imputed);
        if (answer.formula != Formula{answer.mean}) {
            are_means = false;
            // A written formula can miss by more than a double holds.
            answer.rmse = rounded_error(
                std::min(rmse_of(answer.formula, all, own.rows), std::numeric_limits<double>::max()));
        }
        found.push_back(std::move(answer));
    }
    Answers answers(are_means ? Leaves::mean : Leaves::linear);
    for (NumberAnswer& answer : found) answers.add(std::move(answer));
    return answers;
}

}  // namespace

Model model_from_rules(const Rules& rules, const Table& table, const Context& context) {
    Call call(context);
    return call.run([&] {
        const Dataset& data = Internals::of(table);
        const std::vector<Rule> list = in_one_list(rules);
        RuleSet model{data.schema, shape_of(list, data.schema)};

        const Selection all(data.cells);
        const std::vector<Evidence> evidence = evidence_for(model.shape.list(), all);

        if (table.task() == Task::classification) {
            model.answers = class_answers(list, data.schema, all, evidence, objective_for(rules, data));
        } else {
            if (rules.positive || !rules.costs.empty())
                throw usage_error("{} and {} apply to classes, and the table's target holds numbers",
                                  option::written_positive, option::written_costs);
            model.answers = number_answers(list, data.schema, all, evidence);
        }
        model.bins = bins_of_tested_columns(model.shape, model.answers, data);
        add_rule_statistics(model, all);
        return Internals::wrap(without_needless_values(model).value_or(model));
    });
}

}  // namespace id3
