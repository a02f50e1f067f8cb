#include "render/model/reasons.hpp"

#include "render/model/rule_printer.hpp"
#include "render/model/rules_json.hpp"
#include "render/words/aim_wording.hpp"
#include "render/words/wording.hpp"
#include "text/grid.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

// Largest first.
std::string describe_shares(const Classifier& model, NodeId node) {
    std::vector<ClassCount> counts(model.answers.counts(node).begin(), model.answers.counts(node).end());
    const auto share = [&](const ClassCount& count) { return model.answers.share(node, count.label); };
    std::ranges::stable_sort(counts, std::greater{}, share);
    std::vector<std::string> shares;
    shares.reserve(counts.size());
    const RowCount rows = model.answers.rows(node);
    const bool are_few = rows <= most_to_judge_by_eye;
    for (const ClassCount& count : counts) {
        shares.push_back(fmt::format("{} {}{}{}", shown(model.schema.target.values[count.label]),
                                     percent(share(count)), model.schema.is_weighted() ? " by weight" : "",
                                     are_few ? fmt::format(" ({}/{})", count.rows, rows) : ""));
    }
    return list_of(shares, 10) + (are_few ? "" : ", of " + count_of(rows, "row"));
}

// Of the answer given, and of the majority if that was passed over.
std::string describe_expected_costs(const Classifier& model, const Costs& costs, NodeId node) {
    const auto describe_cost = [&](ClassId answer) {
        double cost = 0;
        for (const ClassCount& count : model.answers.counts(node))
            cost += model.answers.share(node, count.label) * costs.of(count.label, answer);
        return fmt::format("{} a row for answering {}", shown_cost(cost),
                           shown(model.schema.target.values[answer]));
    };
    const ClassId given = model.answers.label(node);
    const ClassId commonest = majority(model.answers.counts(node), given);
    return describe_cost(given) + (commonest == given ? "" : ", against " + describe_cost(commonest));
}

}  // namespace

std::string describe_fallback(const Classifier& model, const AnsweredRow& row) {
    return describe_fallback(model.schema, model.shape.tree(), row,
                             model.answers.aim().has_unequal_costs() ? "cheapest answer for" : "majority of",
                             model.answers.rows(row.node));
}

void write_shares(Output& out, const Classifier& model, NodeId node) {
    std::vector<GridRow> grid;
    for (const std::string& name : model.schema.target.values)
        grid.push_back(
            {shown(name), format_number(model.answers.share(node, static_cast<ClassId>(grid.size())))});
    write_grid(out, grid, "l");
}

void write_reasons(Output& out, const Classifier& model, const AnsweredRow& row, const Cells& cells) {
    const NodeId node = row.node;
    const std::string outcome = shown(model.schema.target.name) + " = " + shown(model.class_name(node));
    BriefWording brief(model.schema);
    std::vector<GridRow> grid =
        model.shape.is_list()
            ? route_lines(model.schema, model.shape.list(), row, cells, outcome, brief)
            : route_lines(model.schema, model.shape.tree(), row,
                          model.shape.is_leaf(node) ? outcome : describe_fallback(model, row), brief);
    grid.push_back({"In training", describe_shares(model, node)});
    const Aim& aim = model.answers.aim();
    if (aim.positive) {
        grid.push_back({"Risk", fmt::format("{}, {} the average", describe_rate(model, node),
                                            shown_lift(model.answers.lift(node, *aim.positive)))});
    }
    if (aim.has_unequal_costs()) grid.push_back({"Cost", describe_expected_costs(model, *aim.costs, node)});
    write_grid(out, grid, "l");
    write_notes(out, brief);
}

void write_reason_fields(JsonWriter& json, const Classifier& model, const AnsweredRow& row,
                         const Cells& cells) {
    model.shape.is_list() ? write_route_fields(json, model.schema, model.shape.list(), row, cells)
                          : write_route_fields(json, model.schema, model.shape.tree(), row);
    json.field("classes", model.schema.target.values);
    write_class_counts(json.key("counts"), model.schema, model.answers.counts(row.node));
    json.field("fallback", !model.shape.is_leaf(row.node));
}

void write_prediction_fields(JsonWriter& json, const Classifier& model, NodeId node) {
    json.field("predicted", model.class_name(node));
    json.field("confidence", model.answers.confidence(node));
    json.field("rule", model.shape.rule_number(node));
    write_share_fields(json, model, node);
}

}  // namespace id3
