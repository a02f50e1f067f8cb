#include "render/tables/rule_table.hpp"

#include <fmt/ranges.h>

#include "model/shape/walk.hpp"
#include "render/model/equation.hpp"
#include "render/model/fallbacks.hpp"
#include "render/model/number_rules.hpp"
#include "render/model/ranked_rules.hpp"
#include "render/model/rule_printer.hpp"
#include "render/model/rules.hpp"
#include "render/words/wording.hpp"

namespace id3 {
namespace {

std::string premise_of(const Shape& shape, const RuleView& rule, const RulePrinter::Wording& wording) {
    const bool follows_others = !rule.number || (shape.is_list() && rule.number > 1);
    if (rule.all_of.empty()) return follows_others ? "OTHERWISE" : "ALWAYS";
    std::string premise;
    for (const Condition& condition : rule.all_of)
        premise += (premise.empty() ? "IF " : "\nAND ") + wording(condition);
    return follows_others ? "ELSE " + premise : premise;
}

doc::Row row_of_rule(const Shape& shape, const RuleView& rule, const RulePrinter::Wording& wording,
                     const RuleColumns& columns) {
    doc::Row row{{rule.number ? doc::Cell(std::to_string(*rule.number), *rule.number) : "fallback",
                  premise_of(shape, rule, wording)},
                 rule.answer};
    std::ranges::move(columns.cells_of(rule.answer), std::back_inserter(row.cells));
    return row;
}

doc::Row row_of_pool(const Shape& shape, NodeId pool, const RulePrinter::Wording& wording,
                     const RuleColumns& columns) {
    const auto [first, last] = rules_under(shape.tree(), pool);
    doc::Row row = row_of_rule(shape, {first, path_to(shape, pool), pool}, wording, columns);
    row.cells.front().text = fmt::format("{}–{}", first, last);
    return row;
}

doc::Table table_of_rules(const Shape& shape, std::span<const NodeId> nodes,
                          const RulePrinter::Wording& wording, const RuleColumns& columns) {
    doc::Table table{
        .headings = {"rule", "conditions"}, .look = doc::Look::rules, .set_apart = columns.set_apart};
    std::ranges::copy(columns.headings, std::back_inserter(table.headings));
    for (const NodeId node : nodes) {
        table.rows.push_back(
            shape.is_leaf(node)
                ? row_of_rule(shape, {shape.rule_number(node), path_to(shape, node), node}, wording, columns)
                : row_of_pool(shape, node, wording, columns));
    }
    table.alignments = table.rows.front().cells.at(2).value ? "rlr" : "rllr";
    return table;
}

// A list keeps the conditions of a folded rule, since those that follow it depend on them.
std::vector<NodeId> nodes_listed(const Classifier& model, const Disclosure& disclosure) {
    if (model.shape.is_list()) return model.shape.leaves();
    return in_printed_order(model, disclosure.rules_and_pools(model.shape.tree()));
}

std::vector<NodeId> nodes_listed(const RegressionTree& model, const Disclosure& disclosure) {
    return disclosure.rules_and_pools(model.shape);
}

void add_asides(doc::Document& document, std::span<const std::string> texts) {
    for (const std::string& text : texts) {
        if (!text.empty()) document.emplace_back(doc::Paragraph{text, doc::Tone::aside});
    }
}

std::vector<std::string> remarks_on(const Classifier& model) {
    const Aim& aim = model.answers.aim();
    return {std::string(model.shape.is_list() && model.shape.rule_count() > 1 ? how_to_read_a_list : ""),
            aim.has_unequal_costs() ? describe_costs(model) : ""};
}

std::vector<std::string> remarks_on(const RegressionTree& model) {
    std::string remarks = remarks_on_formulas(model);
    if (!remarks.empty()) remarks.pop_back();
    return {remarks};
}

// Each with its answer and the figure beside that.
doc::Table fallback_table(std::span<const Stop> stops, const RuleColumns& columns) {
    doc::Table table{.caption = std::string(fallback_heading),
                     .headings = {"where", columns.headings.at(0), columns.headings.at(1)},
                     .alignments = "llr",
                     .look = doc::Look::folded};
    for (const Stop& stop : stops) {
        const std::vector<doc::Cell> cells = columns.cells_of(stop.node);
        table.add({stop.place(), cells.at(0).text, cells.at(1).text});
    }
    return table;
}

template <typename Model>
doc::Document document_of(const Model& model, const Shape& shape, const RuleTrial& trial,
                          const Disclosure& disclosure) {
    const RuleColumns columns = rule_columns(model, trial, disclosure);
    BriefWording brief(model.schema, shape);
    doc::Document document;
    document.emplace_back(table_of_rules(shape, nodes_listed(model, disclosure), std::ref(brief), columns));

    std::vector<std::string> notes{brief.footnote()};
    for (const std::vector<std::string>& parts : brief.lists().definitions())
        notes.push_back(fmt::format("{}", fmt::join(parts, " ")));
    if (model.schema.is_weighted())
        notes.emplace_back("Shares and means go by weight, and counts are of rows.");
    add_asides(document, notes);
    add_asides(document, remarks_on(model));
    if (shape.is_list()) return document;
    std::vector<Stop> stops = stops_of(model.schema, shape.tree());
    std::erase_if(stops, [&](const Stop& stop) { return !disclosure.shows_branches(stop.node); });
    if (!stops.empty()) document.emplace_back(fallback_table(stops, columns));
    return document;
}

doc::Document document_of(const LinearModel& model, const Shape& /*shape*/, const RuleTrial& /*trial*/,
                          const Disclosure& /*disclosure*/) {
    return equation_document(model.schema, model.equation);
}

template <typename Model>
doc::Table sheet_of(const Model& model, const Shape& shape) {
    const RuleTrial no_trial;
    const Disclosure everything;
    const RuleColumns columns = rule_columns(model, no_trial, everything);
    const RulePrinter::Wording in_full = [&](const Condition& condition) {
        return describe(model.schema, condition);
    };
    doc::Table table = table_of_rules(shape, nodes_listed(model, everything), in_full, columns);
    if (shape.is_list()) return table;
    for_each_fallback(shape.tree(), model.answers.alike(), [&](const RuleView& rule) {
        table.rows.push_back(row_of_rule(shape, rule, in_full, columns));
    });
    return table;
}

doc::Table sheet_of(const LinearModel& model, const Shape& /*shape*/) {
    doc::Table table = coefficient_table(model.schema, model.equation);
    table.headings.emplace_back("remark");
    return table;
}

}  // namespace

doc::Document rules_document(const TrainedModel& model, const RuleTrial& trial,
                             const Disclosure& disclosure) {
    return model.visit([&](const auto& kind) { return document_of(kind, model.shape, trial, disclosure); });
}

doc::Table rules_sheet(const TrainedModel& model) {
    return model.visit([&](const auto& kind) { return sheet_of(kind, model.shape); });
}

}  // namespace id3
