#include "render/model/route.hpp"

#include "model/shape/walk.hpp"
#include "render/model/rules_json.hpp"
#include "render/words/wording.hpp"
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

// Those on the path, then the one at which the row stopped.
std::vector<ColumnId> columns_consulted(const Tree& tree, NodeId node) {
    std::vector<ColumnId> columns = columns_of(path_to(tree, node));
    if (!tree.is_leaf(node) && std::ranges::count(columns, tree.split(node).column) == 0)
        columns.push_back(tree.split(node).column);
    return columns;
}

std::vector<Condition> unmet_conditions(std::span<const Condition> premise, const Cells& cells) {
    std::vector<Condition> unmet;
    std::ranges::copy_if(premise, std::back_inserter(unmet),
                         [&](const Condition& each) { return !passes(each, cells, 0); });
    return unmet;
}

std::string describe_values(const Schema& schema, const AnsweredRow& row, std::span<const ColumnId> columns) {
    std::vector<std::string> values;
    for (const ColumnId column : columns) {
        // The parts of a missing date would each say the same.
        std::string value = describe_value(schema, row, column);
        if (std::ranges::count(values, value) == 0) values.push_back(std::move(value));
    }
    return list_of(values, values.size());
}

void write_values(JsonWriter& json, const Schema& schema, const AnsweredRow& row,
                  std::span<const ColumnId> columns) {
    json.array([&] {
        for (const ColumnId column : columns) {
            const std::string& value = row.values[column];
            json.object([&] {
                write_column_fields(json, schema.columns[column]);
                json.field("value", value.empty() ? std::nullopt : std::optional(value));
            });
        }
    });
}

}  // namespace

std::string describe_value(const Schema& schema, const AnsweredRow& row, ColumnId column) {
    const std::string& value = row.values[column];
    const ColumnInfo& info = schema.columns[column];
    return value.empty() ? shown(info.name) + " is missing" : shown(info) + " = " + shown(value);
}

std::string describe_fallback(const Schema& schema, const Tree& tree, const AnsweredRow& row,
                              std::string_view source, std::size_t training_rows) {
    const std::string rows = count_of(training_rows, "training row");
    return fmt::format("no rule covers this row, since {}; the fallback is the {} {}",
                       describe_value(schema, row, tree.split(row.node).column), source,
                       row.node == Tree::root
                           ? "all " + rows
                           : fmt::format("the {} under {}", rows, rule_numbers(tree, row.node)));
}

std::vector<GridRow> route_lines(const Schema& schema, const Tree& tree, const AnsweredRow& row,
                                 const std::string& outcome, BriefWording& brief) {
    std::vector<GridRow> grid;
    if (const auto rule = tree.rule_number(row.node)) {
        const std::string premise =
            row.node == Tree::root ? "ALWAYS " : "IF " + brief(path_to(tree, row.node)) + " THEN ";
        grid.push_back({fmt::format("Rule {}", *rule), premise + outcome});
    } else {
        grid.push_back({"Fallback", outcome});
        if (row.node != Tree::root) grid.push_back({"Those have", brief(path_to(tree, row.node))});
    }
    const std::vector<ColumnId> columns = columns_consulted(tree, row.node);
    if (!columns.empty()) grid.push_back({"This row", describe_values(schema, row, columns)});
    return grid;
}

void write_route_fields(JsonWriter& json, const Schema& schema, const Tree& tree, const AnsweredRow& row) {
    write_conditions(json.key("conditions"), schema, path_to(tree, row.node));
    write_values(json.key("values"), schema, row, columns_consulted(tree, row.node));
}

std::vector<GridRow> route_lines(const Schema& schema, const RuleList& list, const AnsweredRow& row,
                                 const Cells& cells, const std::string& outcome, BriefWording& brief) {
    std::vector<GridRow> grid;
    for (AnswerId rule = 1; rule < row.node; ++rule) {
        const std::vector<Condition> unmet = unmet_conditions(list.premise(rule), cells);
        grid.push_back(
            {fmt::format("Not rule {}", rule),
             fmt::format("needs {}, but {}", brief(unmet), describe_values(schema, row, columns_of(unmet)))});
    }
    const std::span<const Condition> premise = list.premise(row.node);
    const bool is_first = row.node == 1;
    const std::string lead = premise.empty()
                                 ? (is_first ? "ALWAYS " : "OTHERWISE ")
                                 : fmt::format("{}IF {} THEN ", is_first ? "" : "ELSE ", brief(premise));
    grid.push_back({fmt::format("Rule {}", row.node), lead + outcome});
    if (!premise.empty()) grid.push_back({"This row", describe_values(schema, row, columns_of(premise))});
    return grid;
}

void write_route_fields(JsonWriter& json, const Schema& schema, const RuleList& list, const AnsweredRow& row,
                        const Cells& cells) {
    std::vector<Condition> consulted;
    json.key("failed").array([&] {
        for (AnswerId rule = 1; rule < row.node; ++rule) {
            const std::vector<Condition> unmet = unmet_conditions(list.premise(rule), cells);
            json.object([&] {
                json.field("rule", rule);
                write_conditions(json.key("conditions"), schema, unmet);
            });
            std::ranges::copy(unmet, std::back_inserter(consulted));
        }
    });
    write_conditions(json.key("conditions"), schema, list.premise(row.node));
    std::ranges::copy(list.premise(row.node), std::back_inserter(consulted));
    write_values(json.key("values"), schema, row, columns_of(consulted));
}

}  // namespace id3
