#include "render/model/rules_json.hpp"

#include "model/answer/entropy.hpp"
#include "render/words/worded_walk.hpp"

namespace id3 {
namespace {

// One object, or two with a comma between them.
std::string condition_json(const Schema& schema, const Condition& condition) {
    const ColumnInfo& column = schema.columns[condition.column];
    const auto object = [&](std::string_view op, std::string_view operand) {
        return fmt::format(R"({{"column": {}, "op": "{}", {}, "or_missing": {}}})", json_string(column.name),
                           op, operand, condition.or_missing);
    };
    const auto bound = [&](std::string_view op, double number) {
        return object(op, "\"value\": " + format_number(number));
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
    std::string bounds = condition.above ? bound(">", *condition.above) : "";
    if (condition.up_to) bounds.append(condition.above ? ", " : "").append(bound("<=", *condition.up_to));
    return bounds;
}

void write_entries(JsonWriter& json, const TreeModel& model, Entries entries) {
    const Tree& tree = model.tree;
    const auto write_entry = [&](NodeId node, const std::vector<std::string>& conditions) {
        json.object([&] {
            if (const auto number = tree.rule_number(node)) json.field("rule", *number);
            json.key("conditions").array([&] {
                for (const std::string& condition : conditions) json.literal(condition);
            });
            json.field("class", model.class_name(node));
            json.field("rows", tree.rows(node));
            json.field("correct", tree.correct(node));
        });
    };
    json.array([&] {
        for_each_worded(
            tree, entries,
            [&](const Condition& condition) { return condition_json(model.schema, condition); }, write_entry);
    });
}

}  // namespace

void write_model_fields(JsonWriter& json, const TreeModel& model) {
    json.field("target", model.schema.target.name);
    json.field("classes", model.schema.target.values);
    json.field("columns", model.schema.column_names());
    json.field("rows", model.tree.rows(Tree::root));
    write_entries(json.key("rules"), model, Entries::rules);
    write_entries(json.key("fallbacks"), model, Entries::fallbacks);
    json.key("importance").array([&] {
        for (const Importance& importance : importances(model.tree)) {
            json.object([&] {
                json.field("column", model.schema.columns[importance.column].name);
                json.field("share", importance.share);
            });
        }
    });
}

void write_conditions(JsonWriter& json, const Schema& schema, std::span<const Condition> conditions) {
    json.array([&] {
        for (const Condition& condition : conditions) json.literal(condition_json(schema, condition));
    });
}

void write_class_counts(JsonWriter& json, const Schema& schema, ClassCounts counts) {
    std::vector<RowCount> by_class(schema.target.values.size());
    for (const auto& [label, rows] : counts) by_class[label] = rows;
    json.value(by_class);
}

}  // namespace id3
