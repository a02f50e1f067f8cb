#include "render/model/route.hpp"

#include "model/shape/walk.hpp"
#include "render/model/rules_json.hpp"
#include "render/words/wording.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

// Those on the path, then the one at which the row stopped.
std::vector<ColumnId> columns_consulted(const Tree& tree, NodeId node) {
    std::vector<ColumnId> columns;
    for (const Condition& condition : path_to(tree, node)) columns.push_back(condition.column);
    if (!tree.is_leaf(node) && std::ranges::count(columns, tree.split(node).column) == 0)
        columns.push_back(tree.split(node).column);
    return columns;
}

}  // namespace

std::string describe_value(const Schema& schema, const AnsweredRow& row, ColumnId column) {
    const std::string& value = row.values[column];
    return shown(schema.columns[column].name) + (value.empty() ? " is missing" : " = " + shown(value));
}

std::string describe_fallback(const Schema& schema, const Tree& tree, const AnsweredRow& row,
                              std::string_view source, std::size_t training_rows) {
    const std::string rows = count_of(training_rows, "training row");
    return fmt::format("no rule covers this row, since {}; the fallback is the {} {}",
                       describe_value(schema, row, tree.split(row.node).column), source,
                       row.node == Tree::root
                           ? "all " + rows
                           : fmt::format("the {} with {}", rows, describe(schema, path_to(tree, row.node))));
}

std::vector<GridRow> route_lines(const Schema& schema, const Tree& tree, const AnsweredRow& row,
                                 const std::string& outcome) {
    std::vector<GridRow> grid;
    if (const auto rule = tree.rule_number(row.node)) {
        const std::string premise =
            row.node == Tree::root ? "ALWAYS " : "IF " + describe(schema, path_to(tree, row.node)) + " THEN ";
        grid.push_back({fmt::format("Rule {}", *rule), premise + outcome});
    } else {
        grid.push_back({"Fallback", outcome});
    }
    std::vector<std::string> values;
    for (const ColumnId column : columns_consulted(tree, row.node))
        values.push_back(describe_value(schema, row, column));
    if (!values.empty()) grid.push_back({"This row", list_of(values, values.size())});
    return grid;
}

void write_route_fields(JsonWriter& json, const Schema& schema, const Tree& tree, const AnsweredRow& row) {
    write_conditions(json.key("conditions"), schema, path_to(tree, row.node));
    json.key("values").array([&] {
        for (const ColumnId column : columns_consulted(tree, row.node)) {
            const std::string& value = row.values[column];
            json.object([&] {
                json.field("column", schema.columns[column].name);
                json.field("value", value.empty() ? std::nullopt : std::optional(value));
            });
        }
    });
}

}  // namespace id3
