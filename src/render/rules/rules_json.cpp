#include "render/rules/rules_json.hpp"

#include <algorithm>

#include "learn/importance.hpp"
#include "render/words/short_wording.hpp"
#include "table/date_parts.hpp"
#include "text/date.hpp"
#include "text/option.hpp"

namespace id3 {
namespace {

// With more, zeros would be nearly all of the output.
constexpr std::size_t most_classes_with_zeros = 100;

// One object, or two with a comma between them.
std::string condition_json(const Schema& schema, const Condition& condition) {
    const ColumnInfo& column = schema.columns[condition.column];
    const std::string part =
        column.is_date_part() ? fmt::format(R"("part": "{}", )", name_of(column.date.value().part)) : "";
    const auto object = [&](std::string_view op, std::string_view operand) {
        return fmt::format(R"({{"column": {}, {}"op": "{}", {}, "or_missing": {}}})",
                           json_string(column.name), part, op, operand, condition.or_missing);
    };
    const auto bound = [&](std::optional<Bound> end) {
        return end ? object(end->comparator,
                            "\"value\": " + json_bound(schema, condition.column, end->number))
                   : "";
    };
    std::string values;
    for (const Code value : condition.values)
        values.append(values.empty() ? "" : ", ").append(json_string(column.values[value]));

    switch (condition.test) {
        case Test::equals: return object("=", "\"value\": " + values);
        case Test::one_of: return object("in", "\"values\": [" + values + "]");
        case Test::none_of: return object("not in", "\"values\": [" + values + "]");
        case Test::any: return object("is not missing", "\"value\": null");
        case Test::none: return object("is missing", "\"value\": null");
        case Test::range: break;
    }
    return bound(condition.lower_bound()) + (condition.operands() == 2 ? ", " : "") +
           bound(condition.upper_bound());
}

void write_class_fields(JsonWriter& json, const RuleSet& model, AnswerId answer) {
    json.field("class", model.class_name(answer));
    json.field("rows", model.answers.rows(answer));
    json.field("correct", model.answers.correct(answer));
    if (model.schema.is_weighted()) json.field("weight", model.answers.weight(answer));
    write_share_fields(json, model, answer);
    if (!model.answers.positive()) return;
    json.field("lift", model.answers.lift(answer));
    json.field("coverage", model.answers.coverage(answer));
}

void write_costs(JsonWriter& json, std::span<const Cost> costs) {
    json.array([&] {
        for (const Cost& each : costs) {
            json.object([&] {
                json.field("actual", each.actual);
                json.field("predicted", each.predicted);
                json.field("cost", each.cost);
            });
        }
    });
}

// What a coefficient multiplies, unless it is the intercept. Only an indicator has a reference.
void write_term_fields(JsonWriter& json, const Schema& schema, const Term& term,
                       std::optional<Code> reference) {
    if (term.kind == Term::Kind::intercept) return;
    const ColumnInfo& column = schema.columns[term.column];
    write_column_fields(json, column);
    if (term.kind == Term::Kind::power) return json.field("power", term.power);
    json.field("value", column.values[term.value]);
    json.field("reference", reference ? std::optional(column.values[*reference]) : std::nullopt);
}

// The value that has no term, if there is just one.
std::optional<Code> reference_in(const Formula& formula, const Term& term, const ColumnInfo& column) {
    if (!column.lists_all_values()) return std::nullopt;
    std::optional<Code> reference;
    Term other = term;
    for (other.value = 0; other.value < column.values.size(); ++other.value) {
        if (std::ranges::count(formula.summands, other, &Summand::term) > 0) continue;
        if (reference) return std::nullopt;
        reference = other.value;
    }
    return reference;
}

void write_coefficients(JsonWriter& json, const Schema& schema, const Formula& formula) {
    const auto write_term = [&](const Term& term, double coefficient, std::optional<Code> reference) {
        json.object([&] {
            json.field("term", name_of(schema, term));
            json.field("estimate", coefficient);
            write_term_fields(json, schema, term, reference);
        });
    };
    json.array([&] {
        write_term({}, formula.intercept, std::nullopt);
        for (const auto& [term, coefficient, imputed] : formula.summands)
            write_term(term, coefficient, reference_in(formula, term, schema.columns[term.column]));
    });
}

void write_equation_fields(JsonWriter& json, const Schema& schema, const Equation& equation) {
    json.key("coefficients").array([&] {
        for (std::size_t i = 0; i < equation.coefficients.size(); ++i) {
            const Term& term = equation.design.terms[i];
            const bool is_indicator = term.kind == Term::Kind::indicator;
            json.object([&] {
                json.field("term", name_of(schema, term));
                json.field("estimate", equation.coefficients[i].estimate);
                json.field("std_error", equation.coefficients[i].std_error);
                write_term_fields(json, schema, term,
                                  is_indicator
                                      ? std::optional(equation.design.encodings[term.column].reference)
                                      : std::nullopt);
            });
        }
    });
    json.field("r2", equation.r2);
    json.field("rmse", equation.rmse);
}

void write_missing_counts(JsonWriter& json, const Schema& schema, std::span<const MissingCount> counts) {
    if (counts.empty()) return;
    json.key("missing").array([&] {
        for (const MissingCount& count : counts) {
            json.object([&] {
                write_column_fields(json, schema.columns[count.column]);
                json.field("rows", count.rows);
            });
        }
    });
}

void write_constraint_fields(JsonWriter& json, const RuleSet& model) {
    const Schema& schema = model.schema;
    const Constraints& constraints = model.constraints;
    if (constraints.first) json.field("first", schema.columns[*constraints.first].name);
    if (constraints.monotone.empty()) return;
    for (const auto& [key, direction] :
         {std::pair{"rising", Direction::rising}, {"falling", Direction::falling}}) {
        json.key(key).array([&, own = direction] {
            for (const ColumnId column : constraints.columns_that_are(own))
                json.value(schema.columns[column].name);
        });
    }
    if (model.has_classes()) json.field("monotone_class", schema.target.values[constraints.rated]);
}

void write_card_fields(JsonWriter& json, const RuleSet& model) {
    json.field("base", model.shape.card().base_amount());
    if (!model.curve) return;
    json.key("curve").object([&] {
        json.field("intercept", model.curve->intercept);
        json.field("slope", model.curve->slope);
    });
    json.key("totals").array([&] {
        for (const AnswerId answer : model.shape.leaves()) {
            json.object([&] {
                json.field("points", model.total_at(answer));
                write_class_fields(json, model, answer);
            });
        }
    });
}

void write_rules_and_fallbacks(JsonWriter& json, const RuleSet& model) {
    WordedConditions<std::string> objects(
        [&](const Condition& condition) { return condition_json(model.schema, condition); });
    const auto write_rule = [&](const RuleView& rule) {
        json.object([&] {
            if (rule.number) json.field("rule", *rule.number);
            json.key("conditions").array([&] {
                for (const std::string& condition : objects.of(rule.all_of)) json.literal(condition);
            });
            if (rule.points) {
                json.field("points", rule.points);
                return json.field("rows", model.rule_rows[rule.number.value() - 1]);
            }
            model.has_classes() ? write_class_fields(json, model, rule.answer)
                                : write_number_fields(json, model, rule.answer);
            if (model.answers.is_pooled(rule.answer)) json.field("pooled", true);
            write_missing_counts(json, model.schema, model.missing_in(rule.answer));
        });
    };
    if (model.shape.is_list()) json.field("ordered", true);
    json.key("rules").array([&] { for_each_rule(model, write_rule); });
    json.key("fallbacks").array([&] { for_each_fallback(model, write_rule); });
}

}  // namespace

void write_model_fields(JsonWriter& json, const RuleSet& model) {
    const Schema& schema = model.schema;
    json.field("target", schema.target.name);
    if (schema.target_if) json.field("target_if", schema.target_if->text);
    if (model.has_classes()) json.field("classes", schema.target.values);
    if (!model.has_classes() && !model.linear)
        json.field("leaves", name_in(leaves_names, model.answers.leaves()));
    json.field("columns", schema.column_names());
    json.field("rows", model.training_rows());
    if (model.linear) return write_equation_fields(json, schema, model.linear->equation);

    const Objective& objective = model.answers.objective();
    if (objective.positive) json.field("positive", schema.target.values[*objective.positive]);
    if (objective.costs) write_costs(json.key("costs"), objective.costs->listed(schema.target.values));
    write_constraint_fields(json, model);
    write_rules_and_fallbacks(json, model);
    if (model.shape.is_card()) write_card_fields(json, model);
    if (model.answers.has_formulas()) {
        json.key("stand_ins").object([&] {
            for (const auto& [column, number] : model.answers.imputed_values())
                json.escaped_key(label_of(schema.columns[column], schema.columns[column].name)).value(number);
        });
    }
    json.key("importance").array([&] {
        for (const Importance& importance : importances(model)) {
            json.object([&] {
                write_column_fields(json, schema.columns[importance.column]);
                json.field("share", importance.share);
            });
        }
    });
}

void write_column_fields(JsonWriter& json, const ColumnInfo& column) {
    json.field("column", column.name);
    if (column.is_date_part()) json.field("part", name_of(column.date.value().part));
}

void write_share_fields(JsonWriter& json, const RuleSet& model, AnswerId answer) {
    const std::vector<std::string>& classes = model.schema.target.values;
    if (model.answers.positive()) json.field("probability", model.answers.rate(answer));
    json.key("shares").object([&] {
        if (classes.size() > most_classes_with_zeros) {
            for (const auto& [label, share] : model.answers.shares(answer))
                json.escaped_key(classes[label]).value(share);
        } else {
            for (ClassId label = 0; label < classes.size(); ++label)
                json.escaped_key(classes[label]).value(model.answers.share(answer, label));
        }
    });
}

void write_number_fields(JsonWriter& json, const RuleSet& model, AnswerId answer) {
    const NumberAnswer& own = model.answers.number(answer);
    json.field("mean", own.mean);
    json.field("sd", own.sd);
    json.field("rows", own.amount.rows);
    if (model.schema.is_weighted()) json.field("weight", own.amount.weight);
    if (!model.answers.has_formulas()) return;
    write_coefficients(json.key("coefficients"), model.schema, own.formula);
    json.field("least", own.formula.bounds.least);
    json.field("most", own.formula.bounds.most);
    json.field("rmse", own.rmse);
}

void write_conditions(JsonWriter& json, const Schema& schema, std::span<const Condition> conditions) {
    json.array([&] {
        for (const Condition& condition : conditions) json.literal(condition_json(schema, condition));
    });
}

void write_class_counts(JsonWriter& json, const Schema& schema, ClassCounts counts) {
    std::vector<RowCount> by_class(schema.target.values.size());
    for (const ClassCount& count : counts) by_class[count.label] = count.rows;
    json.value(by_class);
}

// A program that compares times would take a bare day for its first second, and not for its last.
std::string json_bound(const Schema& schema, ColumnId column, double bound) {
    if (!schema.columns[column].is(DatePart::moment)) return format_number(bound);
    const std::string brief = format_bound(bound);
    return json_string(
        has_times(schema, column) || brief.find(' ') != std::string::npos ? format_in_full(bound) : brief);
}

}  // namespace id3
