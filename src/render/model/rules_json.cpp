#include "render/model/rules_json.hpp"

#include <algorithm>

#include "model/shape/rule.hpp"
#include "render/words/worded_conditions.hpp"
#include "table/date_parts.hpp"
#include "text/date.hpp"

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
    const auto bound = [&](std::string_view op, double number) {
        return object(op, "\"value\": " + json_bound(schema, condition.column, number));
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

void write_class_fields(JsonWriter& json, const Classifier& model, AnswerId answer) {
    json.field("class", model.class_name(answer));
    json.field("rows", model.answers.rows(answer));
    json.field("correct", model.answers.correct(answer));
    if (model.schema.is_weighted()) json.field("weight", model.answers.weight(answer));
    write_share_fields(json, model, answer);
    if (const auto positive = model.answers.aim().positive) {
        json.field("lift", model.answers.lift(answer, *positive));
        json.field("coverage", model.answers.coverage(answer));
    }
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

// It refers to the first two.
RuleVisitor rule_writer(JsonWriter& json, const Schema& schema, std::function<void(AnswerId)> write_answer) {
    WordedConditions<std::string> objects(
        [&schema](const Condition& condition) { return condition_json(schema, condition); });
    return [&json, objects, write_answer = std::move(write_answer)](const RuleView& rule) mutable {
        json.object([&] {
            if (rule.number) json.field("rule", *rule.number);
            json.key("conditions").array([&] {
                for (const std::string& condition : objects.of(rule.all_of)) json.literal(condition);
            });
            write_answer(rule.answer);
        });
    };
}

}  // namespace

void write_column_fields(JsonWriter& json, const ColumnInfo& column) {
    json.field("column", column.name);
    if (column.is_date_part()) json.field("part", name_of(column.date.value().part));
}

// A program that compares times would take a bare day for its first second, and not for its last.
std::string json_bound(const Schema& schema, ColumnId column, double bound) {
    if (!schema.columns[column].is(DatePart::moment)) return format_number(bound);
    const std::string brief = format_bound(bound);
    return json_string(
        has_times(schema, column) || brief.find(' ') != std::string::npos ? format_in_full(bound) : brief);
}

void write_share_fields(JsonWriter& json, const Classifier& model, AnswerId answer) {
    const std::vector<std::string>& classes = model.schema.target.values;
    const auto write_share = [&](ClassId label) {
        json.escaped_key(classes[label]).value(model.answers.share(answer, label));
    };
    if (const auto positive = model.answers.aim().positive)
        json.field("probability", model.answers.share(answer, *positive));
    json.key("shares").object([&] {
        if (classes.size() > most_classes_with_zeros) {
            for (const ClassCount& count : model.answers.counts(answer)) write_share(count.label);
        } else {
            for (ClassId label = 0; label < classes.size(); ++label) write_share(label);
        }
    });
}

void write_model_fields(JsonWriter& json, const Classifier& model) {
    json.field("target", model.schema.target.name);
    json.field("classes", model.schema.target.values);
    json.field("columns", model.schema.column_names());
    json.field("rows", model.answers.rows(overall_answer));
    const Aim& aim = model.answers.aim();
    if (aim.positive) json.field("positive", model.schema.target.values[*aim.positive]);
    if (aim.costs) write_costs(json.key("costs"), aim.costs->listed(model.schema.target.values));
    const auto write_answer = [&](AnswerId answer) { write_class_fields(json, model, answer); };
    if (model.shape.is_list()) {
        json.field("ordered", true);
        json.key("rules").array(
            [&] { for_each_rule(model.shape, rule_writer(json, model.schema, write_answer)); });
        json.key("fallbacks").array([] {});
    } else {
        write_rules_and_fallbacks(json, model.schema, model.shape.tree(), model.answers.alike(),
                                  write_answer);
    }
    write_importances(json.key("importance"), model.schema, importances(model.shape, model.answers));
}

void write_rules_and_fallbacks(JsonWriter& json, const Schema& schema, const Tree& shape,
                               const AnswersAlike& alike, const std::function<void(AnswerId)>& write_answer) {
    const RuleVisitor write_rule = rule_writer(json, schema, write_answer);
    json.key("rules").array([&] { for_each_rule(shape, write_rule); });
    json.key("fallbacks").array([&] { for_each_fallback(shape, alike, write_rule); });
}

void write_importances(JsonWriter& json, const Schema& schema, std::span<const Importance> importances) {
    json.array([&] {
        for (const Importance& importance : importances) {
            json.object([&] {
                write_column_fields(json, schema.columns[importance.column]);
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
    for (const ClassCount& count : counts) by_class[count.label] = count.rows;
    json.value(by_class);
}

}  // namespace id3
