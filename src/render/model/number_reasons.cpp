#include "render/model/number_reasons.hpp"

#include "render/model/contributions.hpp"
#include "render/model/number_rules.hpp"
#include "render/model/rule_printer.hpp"
#include "render/words/linear_wording.hpp"
#include "render/words/number_wording.hpp"
#include "render/words/wording.hpp"
#include "text/grid.hpp"

namespace id3 {
namespace {

// Enough to check the sum by hand, without the last digits of binary arithmetic.
std::string shown_part(double amount) {
    return significant(amount, 13);
}

void write_working(Output& out, const Schema& schema, const Formula& formula, const AnsweredRow& row,
                   const Cells& cells) {
    std::vector<GridRow> grid{{"intercept", "", format_number(formula.intercept)}};
    for (const Summand& summand : formula.summands) {
        const double factor = summand.factor(cells, 0);
        const double amount = summand.coefficient * factor;
        const bool is_indicator = summand.term.kind == Term::Kind::indicator;
        grid.push_back({describe(schema, summand.term),
                        format_number(summand.coefficient) + " × " + format_number(factor),
                        (amount > 0 ? "+" : "") + shown_part(amount)});
        if (summand.stands_in(cells, 0)) grid.back().emplace_back("with the stand-in for a missing value");
        if (is_indicator && factor == 0)
            grid.back().push_back("since " + describe_value(schema, row, summand.term.column));
    }
    const double sum = formula.sum(cells, 0);
    const double estimate = formula.estimate(cells, 0);
    grid.push_back({"sum", "", shown_part(sum)});
    if (estimate != sum) {
        grid.push_back({"held at", "", format_number(estimate),
                        fmt::format("the {} that the rule has seen", estimate < sum ? "most" : "least")});
    }
    out.write("\n");
    write_grid(out, grid, "lrrl");
}

}  // namespace

std::string describe_fallback(const RegressionTree& model, const AnsweredRow& row) {
    return describe_fallback(model.schema, model.shape, row,
                             model.answers.has_formulas() ? "formula for" : "mean of",
                             model.answers.rows(row.node));
}

void write_reasons(Output& out, const RegressionTree& model, const AnsweredRow& row, const Cells& cells) {
    const NumberAnswer& answer = model.answers[row.node];
    const std::string formula = describe(model.schema, answer.formula);
    const bool is_rule = model.shape.is_leaf(row.node);
    BriefWording brief(model.schema);
    std::vector<GridRow> grid =
        route_lines(model.schema, model.shape, row, is_rule ? formula : describe_fallback(model, row), brief);
    if (!is_rule && !answer.formula.summands.empty()) grid.push_back({"Formula", formula});
    const std::string mean = model.answers.has_formulas() ? ", mean " + format_number(answer.mean) : "";
    grid.push_back({"In training", describe_rows(model, row.node) + mean});
    write_grid(out, grid, "l");
    write_notes(out, brief);
    if (!answer.formula.summands.empty()) write_working(out, model.schema, answer.formula, row, cells);
}

void write_reason_fields(JsonWriter& json, const RegressionTree& model, const AnsweredRow& row,
                         const Cells& cells) {
    write_route_fields(json, model.schema, model.shape, row);
    write_answer_fields(json, model, row.node);
    json.field("fallback", !model.shape.is_leaf(row.node));
    if (!model.answers.has_formulas()) return;

    const Formula& formula = model.answers[row.node].formula;
    std::map<ColumnId, double> amounts;
    for (const Summand& summand : formula.summands)
        amounts[summand.term.column] += summand.coefficient * summand.factor(cells, 0);
    json.field("base", formula.intercept);
    write_contributions(json.key("contributions"), model.schema, amounts, row.values);
    json.field("held", formula.estimate(cells, 0) != formula.sum(cells, 0));
}

}  // namespace id3
