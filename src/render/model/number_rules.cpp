#include "render/model/number_rules.hpp"

#include "render/model/equation.hpp"
#include "render/model/fallbacks.hpp"
#include "render/model/gain_shares.hpp"
#include "render/model/rule_printer.hpp"
#include "render/model/rules_json.hpp"
#include "render/words/brief_wording.hpp"
#include "render/words/linear_wording.hpp"
#include "render/words/number_wording.hpp"
#include "render/words/wording.hpp"
#include "table/date_parts.hpp"
#include "text/choice_names.hpp"
#include "text/grid.hpp"

namespace id3 {
namespace {

// The widest of the leaves' formulas, and of what follows them.
struct OutcomeWidths {
    std::size_t formula = 0;
    std::size_t rows = 0;
};

OutcomeWidths outcome_widths(const RegressionTree& model) {
    OutcomeWidths widths;
    for (const NodeId node : model.shape.leaves()) {
        widths = {
            std::max(widths.formula, display_width(describe(model.schema, model.answers[node].formula))),
            std::max(widths.rows, describe_rows(model, node).size() + 4)};
    }
    return widths;
}

void write_numbered_rules(Output& out, const RegressionTree& model) {
    const OutcomeWidths widths = outcome_widths(model);
    BriefWording brief(model.schema, model.shape);
    RulePrinter printer(out, std::ref(brief), model.shape.rule_count(), widths.formula + widths.rows);
    for_each_rule(model.shape, [&](const RuleView& rule) { printer.measure(rule); });
    for_each_rule(model.shape, [&](const RuleView& rule) {
        const Formula& formula = model.answers[rule.answer].formula;
        const std::string rows = fmt::format(" ({})", describe_rows(model, rule.answer));
        printer.begin(rule);
        if (printer.is_aligned() && !rule.all_of.empty())
            return out.print("{} {}\n", padded(describe(model.schema, formula), widths.formula), rows);
        std::vector<std::string> parts = formula_parts(model.schema, formula);
        parts.push_back(rows);
        write_flowing(out, parts, printer.outcome_margin(rule));
    });
    write_notes(out, brief);
}

std::string number_fallbacks(const RegressionTree& model, std::span<const Stop> stops) {
    std::size_t width = 0;
    for (const Stop& stop : stops) width = std::max(width, display_width(stop.place()));
    return captured([&](Output& out) {
        for (const Stop& stop : stops) {
            out.print("   {}  ", padded(stop.place(), width));
            write_flowing(out, formula_parts(model.schema, model.answers[stop.node].formula), width + 5);
        }
    });
}

// Every inner node has a formula of its own, and those can be longer than the rules'.
void write_number_fallbacks(Output& out, const RegressionTree& model, std::size_t most_bytes) {
    const std::vector<Stop> stops = stops_of(model.schema, model.shape);
    if (stops.empty()) return;
    const std::string block = number_fallbacks(model, stops);
    out.print("\n{}:\n", fallback_heading);
    out.write(block.size() <= most_bytes
                  ? block
                  : "   the rules that are still open answer together, as predict --why shows\n");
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
            if (term.kind != Term::Kind::intercept) write_term_fields(json, schema, term, reference);
        });
    };
    json.array([&] {
        write_term({}, formula.intercept, std::nullopt);
        for (const auto& [term, coefficient, stand_in] : formula.summands)
            write_term(term, coefficient, reference_in(formula, term, schema.columns[term.column]));
    });
}

}  // namespace

void write_rules(Output& out, const RegressionTree& model) {
    const std::size_t start = out.size();
    write_numbered_rules(out, model);
    write_number_fallbacks(out, model, out.size() - start);
    if (const std::string remarks = remarks_on_formulas(model); !remarks.empty()) out.print("\n{}", remarks);
    write_importances(out, model.schema, importances(model.shape, model.answers), name_of_gain(model));
}

std::string remarks_on_formulas(const RegressionTree& model) {
    const std::vector<std::string> stand_ins = stand_in_parts(model);
    if (stand_ins.empty()) return "";
    std::vector<ColumnId> in_formulas;
    for (const auto& stand_in : model.answers.stand_ins()) in_formulas.push_back(stand_in.first);
    return captured([&](Output& out) {
        write_flowing(out, stand_ins, 0);
        out.write(remark_on_days(model.schema, in_formulas));
    });
}

std::string_view name_of_gain(const RegressionTree& model) {
    return model.answers.has_formulas() ? "the splits' gain" : "the gain";
}

void write_answer_fields(JsonWriter& json, const RegressionTree& model, AnswerId answer) {
    const NumberAnswer& own = model.answers[answer];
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

void write_model_fields(JsonWriter& json, const RegressionTree& model) {
    const Schema& schema = model.schema;
    json.field("target", schema.target.name);
    json.field("leaves", name_in(leaves_names, model.answers.leaves()));
    json.field("columns", schema.column_names());
    json.field("rows", model.answers.rows(overall_answer));
    write_rules_and_fallbacks(json, schema, model.shape, model.answers.alike(),
                              [&](AnswerId answer) { write_answer_fields(json, model, answer); });
    if (model.answers.has_formulas()) {
        json.key("stand_ins").object([&] {
            for (const auto& [column, number] : model.answers.stand_ins())
                json.escaped_key(label_of(schema.columns[column], schema.columns[column].name)).value(number);
        });
    }
    write_importances(json.key("importance"), schema, importances(model.shape, model.answers));
}

}  // namespace id3
