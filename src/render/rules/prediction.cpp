#include "render/rules/prediction.hpp"

#include <algorithm>
#include <map>

#include "render/rules/rule_printer.hpp"
#include "render/rules/rules_json.hpp"
#include "render/words/answer_wording.hpp"
#include "text/output.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

// Each once, in the order in which they first come.
std::vector<ColumnId> columns_of(std::span<const Condition> conditions) {
    std::vector<ColumnId> columns;
    for (const Condition& condition : conditions) {
        if (std::ranges::count(columns, condition.column) == 0) columns.push_back(condition.column);
    }
    return columns;
}

// The conditions that led to the answer and, for a fallback, the test at which the row stopped.
std::vector<Condition> conditions_consulted(const Shape& shape, AnswerId answer) {
    std::vector<Condition> conditions = shape.conditions_of(answer);
    if (!shape.is_leaf(answer)) conditions.push_back({.column = shape.tree().split(answer).column});
    return conditions;
}

// For each rule of a list that comes before the row's own, the conditions that the row does not meet.
std::vector<std::vector<Condition>> failed_rules(const Shape& shape, const AnsweredRow& row) {
    std::vector<std::vector<Condition>> failed;
    for (AnswerId rule = 1; shape.is_list() && rule < row.answer; ++rule) {
        std::erase_if(failed.emplace_back(shape.conditions_of(rule)),
                      [&](const Condition& each) { return passes(each, row.cells, 0); });
    }
    return failed;
}

// `age = 31`, or `age is missing`
std::string describe_value(const Schema& schema, const AnsweredRow& row, ColumnId column) {
    const std::string& value = row.values[column];
    const ColumnInfo& info = schema.columns[column];
    return value.empty() ? shown(info.name) + " is missing" : shown(info) + " = " + shown(value);
}

std::string describe_values(const Schema& schema, const AnsweredRow& row,
                            std::span<const Condition> conditions) {
    std::vector<std::string> values;
    for (const ColumnId column : columns_of(conditions)) {
        // The parts of a missing date would each say the same.
        std::string value = describe_value(schema, row, column);
        if (std::ranges::count(values, value) == 0) values.push_back(std::move(value));
    }
    return list_of(values, values.size());
}

// The rules that the row failed, then the rule or fallback that answered, and then the values that it tests.
std::vector<GridRow> route_lines(const RuleSet& model, const AnsweredRow& row, const std::string& outcome,
                                 ShortWording& wording) {
    std::vector<GridRow> grid;
    for (const std::vector<Condition>& unmet : failed_rules(model.shape, row)) {
        grid.push_back(
            {fmt::format("Not rule {}", grid.size() + 1),
             fmt::format("needs {}, but {}", wording(unmet), describe_values(model.schema, row, unmet))});
    }
    const std::vector<Condition> all_of = model.shape.conditions_of(row.answer);
    if (const auto number = model.shape.rule_number(row.answer)) {
        const std::string premise = premise_of(model.shape, {number, all_of}, std::ref(wording), " AND ");
        grid.push_back(
            {fmt::format("Rule {}", *number), premise + (all_of.empty() ? " " : " THEN ") + outcome});
    } else {
        grid.push_back({"Fallback", describe_fallback(model, row)});
        if (!all_of.empty()) grid.push_back({"Those have", wording(all_of)});
    }
    const std::vector<Condition> consulted = conditions_consulted(model.shape, row.answer);
    if (!consulted.empty()) grid.push_back({"This row", describe_values(model.schema, row, consulted)});
    return grid;
}

void write_value_fields(JsonWriter& json, const Schema& schema, const AnsweredRow& row, ColumnId column) {
    write_column_fields(json, schema.columns[column]);
    json.field("value", row.values[column].empty() ? std::nullopt : std::optional(row.values[column]));
}

void write_values(JsonWriter& json, const Schema& schema, const AnsweredRow& row,
                  std::span<const Condition> consulted) {
    json.array([&] {
        for (const ColumnId column : columns_of(consulted))
            json.object([&] { write_value_fields(json, schema, row, column); });
    });
}

void write_route_fields(JsonWriter& json, const RuleSet& model, const AnsweredRow& row) {
    std::vector<Condition> consulted;
    const auto write_failed = [&] {
        for (std::size_t number = 0; const std::vector<Condition>& unmet : failed_rules(model.shape, row)) {
            json.object([&] {
                json.field("rule", ++number);
                write_conditions(json.key("conditions"), model.schema, unmet);
            });
            std::ranges::copy(unmet, std::back_inserter(consulted));
        }
    };
    if (model.shape.is_list()) json.key("failed").array(write_failed);
    write_conditions(json.key("conditions"), model.schema, model.shape.conditions_of(row.answer));
    std::ranges::copy(conditions_consulted(model.shape, row.answer), std::back_inserter(consulted));
    write_values(json.key("values"), model.schema, row, consulted);
}

// Largest first.
std::string describe_shares(const RuleSet& model, AnswerId answer) {
    std::vector<ClassShare> shares = shares_of(model.answers.counts(answer));
    std::ranges::stable_sort(shares, std::greater{}, &ClassShare::share);
    const RowCount rows = model.answers.rows(answer);
    if (rows == 0) return "no rows";
    const bool are_few = rows <= most_to_judge_by_eye;
    std::vector<std::string> parts;
    for (const auto& [label, share] : shares) {
        const RowCount own = count_of_class(model.answers.counts(answer), label).rows;
        parts.push_back(fmt::format("{} {}{}{}", shown(model.schema.target.values[label]), percent(share),
                                    model.schema.is_weighted() ? " by weight" : "",
                                    are_few ? fmt::format(" ({}/{})", own, rows) : ""));
    }
    return list_of(parts, 10) + (are_few ? "" : ", of " + count_of(rows, "row"));
}

// Of the answer given, and of the majority if that was passed over.
std::string describe_expected_costs(const RuleSet& model, const Costs& costs, AnswerId answer) {
    const auto describe_cost = [&](ClassId predicted) {
        double cost = 0;
        for (const auto& [label, share] : model.answers.shares(answer))
            cost += share * costs.of(label, predicted);
        return fmt::format("{} a row for answering {}", shown_cost(cost),
                           shown(model.schema.target.values[predicted]));
    };
    const ClassId given = model.answers.label(answer);
    const ClassShare likeliest = std::ranges::max(model.answers.shares(answer), {}, &ClassShare::share);
    const ClassId commonest = likeliest.share > model.answers.confidence(answer) ? likeliest.label : given;
    return describe_cost(given) + (commonest == given ? "" : ", against " + describe_cost(commonest));
}

void add_risk_and_cost(std::vector<GridRow>& grid, const RuleSet& model, AnswerId answer) {
    const Objective& objective = model.answers.objective();
    if (objective.positive) {
        grid.push_back({"Risk", fmt::format("{}, {} the average", describe_rate(model, answer),
                                            shown_lift(model.answers.lift(answer)))});
    }
    if (objective.has_unequal_costs())
        grid.push_back({"Cost", describe_expected_costs(model, *objective.costs, answer)});
}

void write_class_reasons(Output& out, const RuleSet& model, const AnsweredRow& row) {
    const AnswerId answer = row.answer;
    ShortWording wording(model.schema);
    std::vector<GridRow> grid = route_lines(
        model, row, shown(model.schema.target.name) + " = " + shown(model.class_name(answer)), wording);
    grid.push_back({"In training", describe_shares(model, answer)});
    if (const ClassId rated = model.constraints.rated; model.answers.is_pooled(answer))
        grid.push_back({"Pooled", fmt::format("{} {}, with neighbouring rules, to keep the constraint",
                                              shown(model.schema.target.values[rated]),
                                              percent(model.answers.share(answer, rated)))});
    add_risk_and_cost(grid, model, answer);
    write_grid(out, grid, "l");
    write_notes(out, wording);
}

// The formula's sum, term by term.
void write_working(Output& out, const RuleSet& model, const Formula& formula, const AnsweredRow& row) {
    const Schema& schema = model.schema;
    // These are enough digits to check the sum by hand, without the last ones of binary arithmetic.
    constexpr int digits = 13;
    std::vector<GridRow> grid{{"intercept", "", format_number(formula.intercept)}};
    for (const Summand& summand : formula.summands) {
        const double factor = summand.factor(row.cells, 0);
        const double amount = summand.coefficient * factor;
        grid.push_back({describe(schema, summand.term),
                        format_number(summand.coefficient) + " × " + format_number(factor),
                        (amount > 0 ? "+" : "") + significant(amount, digits)});
        if (summand.is_imputed(row.cells, 0))
            grid.back().emplace_back("with the stand-in for a missing value");
        if (summand.term.kind == Term::Kind::indicator && factor == 0)
            grid.back().push_back("since " + describe_value(schema, row, summand.term.column));
    }
    const double sum = formula.sum(row.cells, 0);
    const double estimate = formula.estimate(row.cells, 0);
    grid.push_back({"sum", "", significant(sum, digits)});
    if (estimate != sum) {
        grid.push_back({"held at", "", format_number(estimate),
                        fmt::format("the {} that the rule {}", estimate < sum ? "most" : "least",
                                    model.shape.is_list() ? "allows" : "has seen")});
    }
    out.write("\n");
    write_grid(out, grid, "lrrl");
}

void write_number_reasons(Output& out, const RuleSet& model, const AnsweredRow& row) {
    const NumberAnswer& answer = model.answers.number(row.answer);
    const std::string formula = describe(model.schema, answer.formula);
    const bool has_terms = !answer.formula.summands.empty();
    ShortWording wording(model.schema);
    std::vector<GridRow> grid = route_lines(model, row, formula, wording);
    if (has_terms && !model.shape.is_leaf(row.answer)) grid.push_back({"Formula", formula});
    const std::string mean = model.answers.has_formulas() ? ", mean " + format_number(answer.mean) : "";
    grid.push_back({"In training", describe_rows(model, row.answer) + mean});
    write_grid(out, grid, "l");
    write_notes(out, wording);
    if (has_terms) write_working(out, model, answer.formula, row);
}

// What each column of the row adds to the sum.
using Contributions = std::map<ColumnId, double>;

Contributions contributions_to(const Predictor& sum, const Cells& cells) {
    Contributions amounts;
    for (const Curve& curve : sum.curves)
        amounts[curve.column] += curve.at(cells.columns[curve.column].numbers[0]);
    for (const Offsets& offsets : sum.offsets)
        amounts[offsets.column] += offsets.at(cells.columns[offsets.column].codes[0]);
    return amounts;
}

Contributions contributions_to(const Formula& sum, const Cells& cells) {
    Contributions amounts;
    for (const Summand& summand : sum.summands)
        amounts[summand.term.column] += summand.coefficient * summand.factor(cells, 0);
    return amounts;
}

void write_sum_fields(JsonWriter& json, const Schema& schema, const AnsweredRow& row, double base,
                      const Contributions& amounts) {
    json.field("base", base);
    json.key("contributions").array([&] {
        for (const auto& contribution : amounts) {
            json.object([&] {
                write_value_fields(json, schema, row, contribution.first);
                json.field("amount", contribution.second);
            });
        }
    });
}

void write_equation_reasons(Output& out, const Schema& schema, const LinearAnswer& linear,
                            const AnsweredRow& row) {
    std::vector<GridRow> grid{
        {"Base", shown_amount(linear.predictor.base), "for a row of means and references"}};
    for (const auto& [column, amount] : contributions_to(linear.predictor, row.cells)) {
        const ColumnInfo& info = schema.columns[column];
        const Encoding& encoding = linear.equation.design.encodings[column];
        grid.push_back({describe_value(schema, row, column), (amount > 0 ? "+" : "") + shown_amount(amount),
                        info.is_numeric()
                            ? "against the mean " + shown_cell(info, encoding.scaling.mean, 7)
                            : "against the reference " + shown(info.values[encoding.reference])});
    }
    write_grid(out, grid, "lrl");
}

// The indexes of the rules that fit, largest first: for a class, the points that raise its risk the most, and
// for a number, those that move it the most.
std::vector<std::size_t> rules_fitting(const RuleSet& model, const AnsweredRow& row) {
    const Scorecard& card = model.shape.card();
    std::vector<std::size_t> rules;
    for (std::size_t rule = 0; rule < card.rule_count(); ++rule) {
        if (meets(card.premises()[rule], row.cells, 0)) rules.push_back(rule);
    }
    std::ranges::stable_sort(rules, std::greater{}, [&](std::size_t rule) {
        const double points = card.amount_of_rule(rule);
        return !model.curve ? std::abs(points) : model.curve->slope < 0 ? -points : points;
    });
    return rules;
}

void write_points_reasons(Output& out, const RuleSet& model, const AnsweredRow& row) {
    const Scorecard& card = model.shape.card();
    ShortWording wording(model.schema);
    std::vector<GridRow> sum;
    for (const std::size_t rule : rules_fitting(model, row)) {
        const Premise& premise = card.premises()[rule];
        const std::string conditions = wording(premise);
        const std::string values = describe_values(model.schema, row, premise);
        sum.push_back({fmt::format("Rule {}", rule + 1), shown_points(card.amount_of_rule(rule)),
                       values == conditions ? values : fmt::format("{}, since {}", conditions, values)});
    }
    if (card.points().base != 0) sum.push_back({"Base", format_number(card.base_amount())});
    sum.push_back({"Total", format_number(card.amount_of(card.total(row.cells, 0)))});
    if (sum.size() == 1) sum.back().emplace_back("since no rule fits");
    write_grid(out, sum, "lrl");
    std::vector<GridRow> meaning;
    add_risk_and_cost(meaning, model, row.answer);
    std::vector<std::string> missing;
    for (const ColumnId column : model.schema.sources_of(card.tested_columns())) {
        if (row.values[column].empty()) missing.push_back(shown(model.schema.columns[column].name));
    }
    if (!missing.empty()) meaning.push_back({"Missing", list_of(missing, missing.size())});
    write_grid(out, meaning, "l");
    write_notes(out, wording);
}

void write_points_fields(JsonWriter& json, const RuleSet& model, const AnsweredRow& row) {
    const Scorecard& card = model.shape.card();
    json.field("base", card.base_amount());
    std::vector<Condition> consulted;
    json.key("rules").array([&] {
        for (const std::size_t rule : rules_fitting(model, row)) {
            json.object([&] {
                json.field("rule", rule + 1);
                write_conditions(json.key("conditions"), model.schema, card.premises()[rule]);
                json.field("points", card.amount_of_rule(rule));
            });
            std::ranges::copy(card.premises()[rule], std::back_inserter(consulted));
        }
    });
    write_values(json.key("values"), model.schema, row, consulted);
}

std::string_view source_of_fallback(const Answers& answers) {
    if (!answers.has_classes()) return answers.has_formulas() ? "formula for" : "mean of";
    return answers.objective().has_unequal_costs() ? "cheapest answer for" : "majority of";
}

}  // namespace

void write_class_prediction_fields(JsonWriter& json, const RuleSet& model, AnswerId answer) {
    json.field("predicted", model.class_name(answer));
    json.field("confidence", model.answers.confidence(answer));
    json.field(name_of_basis(model).value(), basis_of(model, answer));
    write_share_fields(json, model, answer);
}

void write_shares(Output& out, const RuleSet& model, AnswerId answer) {
    std::vector<GridRow> grid;
    for (ClassId label = 0; const std::string& name : model.schema.target.values)
        grid.push_back({shown(name), format_number(model.answers.share(answer, label++))});
    write_grid(out, grid, "l");
}

std::string describe_fallback(const RuleSet& model, const AnsweredRow& row) {
    const Tree& tree = model.shape.tree();
    const std::string rows = count_of(model.answers.rows(row.answer), "training row");
    return fmt::format(
        "no rule covers this row, since {}; the fallback is the {} {}",
        describe_value(model.schema, row, tree.split(row.answer).column), source_of_fallback(model.answers),
        row.answer == Tree::root ? "all " + rows
                                 : fmt::format("the {} under {}", rows, rule_numbers(tree, row.answer)));
}

void write_reasons(Output& out, const RuleSet& model, const AnsweredRow& row) {
    if (model.linear) return write_equation_reasons(out, model.schema, *model.linear, row);
    if (model.shape.is_card()) return write_points_reasons(out, model, row);
    model.has_classes() ? write_class_reasons(out, model, row) : write_number_reasons(out, model, row);
}

void write_reason_fields(JsonWriter& json, const RuleSet& model, const AnsweredRow& row) {
    if (model.linear) {
        const Predictor& sum = model.linear->predictor;
        return write_sum_fields(json, model.schema, row, sum.base, contributions_to(sum, row.cells));
    }
    if (model.shape.is_card()) return write_points_fields(json, model, row);
    write_route_fields(json, model, row);
    if (model.has_classes()) {
        json.field("classes", model.schema.target.values);
        write_class_counts(json.key("counts"), model.schema, model.answers.counts(row.answer));
    } else {
        write_number_fields(json, model, row.answer);
    }
    json.field("fallback", !model.shape.is_leaf(row.answer));
    if (!model.answers.has_formulas()) return;
    const Formula& sum = model.answers.formula(row.answer);
    write_sum_fields(json, model.schema, row, sum.intercept, contributions_to(sum, row.cells));
    json.field("held", sum.estimate(row.cells, 0) != sum.sum(row.cells, 0));
}

}  // namespace id3
