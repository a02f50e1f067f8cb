// The model as JSON for the page's script. Its types are at the top of render/document/assets/model.js.
#include "render/page/sections.hpp"

#include <map>

#include "model/shape.hpp"
#include "render/rules/rule_table.hpp"
#include "render/rules/rules_text.hpp"
#include "render/words/answer_wording.hpp"
#include "render/words/wording.hpp"
#include "table/date_parts.hpp"
#include "text/date.hpp"
#include "text/json_writer.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

constexpr std::size_t most_shares_shown = 4;

void write_script_test(JsonWriter& json, const Condition& condition) {
    json.object([&] {
        json.field("column", condition.column);
        if (!condition.values.empty()) json.field("values", condition.values);
        if (condition.above) json.field("above", *condition.above);
        if (condition.up_to) json.field("upTo", *condition.up_to);
        if (condition.test == Test::none_of || condition.test == Test::none) json.field("isNegated", true);
        if (condition.or_missing) json.field("orMissing", true);
    });
}

void write_script_arms(JsonWriter& json, std::span<const Case::Arm> arms, const Disclosure& disclosure) {
    json.array([&] {
        for (const Case::Arm& arm : arms) {
            json.object([&] {
                json.key("when").array([&] {
                    for (const Condition& condition : arm.when) write_script_test(json, condition);
                });
                json.field("then", disclosure.line_of(arm.then));
            });
        }
    });
}

void write_script_class(JsonWriter& json, const RuleSet& model, AnswerId answer) {
    const Answers& answers = model.answers;
    json.field("label", printable(model.class_name(answer)));
    std::string remark = model.curve ? "at a total of " + format_number(model.total_at(answer))
                                     : "from " + count_of(answers.rows(answer), "training row");
    if (answers.is_pooled(answer) && !answers.positive()) remark += pooled_mark;
    if (answers.positive()) {
        remark = fmt::format("{}, {} the average, {}", describe_rate(model, answer),
                             shown_lift(answers.lift(answer)), remark);
    }
    json.field("remark", remark);

    std::vector<ClassShare> shares = answers.shares(answer);
    std::ranges::stable_sort(shares, std::greater{}, &ClassShare::share);
    shares.resize(std::min(shares.size(), most_shares_shown));
    json.key("shares").array([&] {
        for (const ClassShare& each : shares) {
            json.array([&] {
                json.value(printable(model.schema.target.values[each.label]));
                json.value(short_percent(each.share));
                json.value(std::round(1000 * each.share) / 1000);
                json.value(colour_of_class(answers, each.label));
            });
        }
    });
}

void write_script_number(JsonWriter& json, const RuleSet& model, AnswerId answer) {
    const Formula& formula = model.answers.formula(answer);
    json.field("remark", describe_rows(model, answer) + " in training");
    json.key("formula").object([&] {
        json.field("intercept", formula.intercept);
        json.field("least", formula.bounds.least);
        json.field("most", formula.bounds.most);
        json.key("terms").array([&] {
            for (const Summand& summand : formula.summands) {
                json.object([&] {
                    json.field("column", summand.term.column);
                    json.field("times", summand.coefficient);
                    summand.term.kind == Term::Kind::indicator ? json.field("value", summand.term.value)
                                                               : json.field("standIn", summand.imputed);
                });
            }
        });
    });
}

void write_script_range(JsonWriter& json, const ColumnInfo& column, const Encoding& encoding) {
    const Extent near = encoding.near_training();
    json.field("near", std::vector{near.least, near.most});
    json.field("farOut",
               fmt::format("{} is far outside the training range, {} to {}, where the equation may not hold.",
                           shown(column), shown_cell(column, encoding.extent.least),
                           shown_cell(column, encoding.extent.most)));
}

void write_script_equation(JsonWriter& json, const Schema& schema, const LinearAnswer& linear) {
    json.field(
        "remark",
        "A missing number counts as its training mean, and a missing or new category as the reference.");
    json.key("sum").object([&] {
        json.field("base", linear.predictor.base);
        json.key("curves").array([&] {
            for (const Curve& curve : linear.predictor.curves) {
                json.object([&] {
                    json.field("column", curve.column);
                    json.field("mean", curve.scaling.mean);
                    json.field("scale", curve.scaling.scale);
                    json.field("coefficients", curve.coefficients);
                    write_script_range(json, schema.columns[curve.column],
                                       linear.equation.design.encodings[curve.column]);
                });
            }
        });
        json.key("offsets").array([&] {
            for (const Offsets& offsets : linear.predictor.offsets) {
                json.object([&] {
                    json.field("column", offsets.column);
                    json.field("byValue", offsets.by_value);
                });
            }
        });
    });
}

// Of each node at which a row can end, why it is answered there.
std::map<NodeId, std::string> reasons_by_node(const RuleSet& model) {
    if (model.linear) return {{overall_answer, "By the equation"}};
    std::map<NodeId, std::string> reasons;
    for (const NodeId leaf : model.shape.leaves())
        reasons[leaf] = fmt::format("Rule {}", model.shape.rule_number(leaf).value());
    for (const Fallback& fallback : fallbacks_of(model)) {
        reasons[fallback.node] = fmt::format(
            "No rule covers this row's {}, so rules {} answer together",
            shown(model.schema.columns[model.shape.tree().split(fallback.node).column]), fallback.rules);
    }
    return reasons;
}

std::string why_a_rule_is_folded() {
    return fmt::format("this rule, which has under {} training rows", Disclosure::least_rows);
}

void write_script_withheld(JsonWriter& json, std::string_view reason, std::string_view why) {
    json.field("reason", reason);
    json.field("withheld",
               fmt::format("This page does not show {}. id3 predict gives the exact answer.", why));
}

void write_script_node(JsonWriter& json, const RuleSet& model, const Disclosure& disclosure,
                       const std::map<NodeId, std::string>& reasons, NodeId node) {
    if (disclosure.of(node) == Shown::not_at_all) return;
    if (!disclosure.shows_branches(node)) {
        return write_script_withheld(json, "A folded rule", why_a_rule_is_folded());
    }
    if (!model.shape.is_leaf(node))
        write_script_arms(json.key("arms"), arms_at(model.shape, node), disclosure);
    if (!reasons.contains(node)) return;
    if (!disclosure.shows_figures(node))
        return write_script_withheld(json, reasons.at(node),
                                     "this answer, which would give a folded rule away");
    json.field("reason", reasons.at(node));
    if (model.linear) return write_script_equation(json, model.schema, *model.linear);
    model.has_classes() ? write_script_class(json, model, node) : write_script_number(json, model, node);
}

void write_script_nodes(JsonWriter& json, const RuleSet& model, const Disclosure& disclosure) {
    const std::map<NodeId, std::string> reasons = reasons_by_node(model);
    json.array([&] {
        for (NodeId node = 0; node < model.shape.size(); ++node)
            json.object([&] { write_script_node(json, model, disclosure, reasons, node); });
    });
}

void write_script_card(JsonWriter& json, const RuleSet& model, const Disclosure& disclosure) {
    const Points& points = model.shape.card().points();
    json.field("base", points.base);
    json.field("divisor", points.divisor());
    json.key("rules").array([&] {
        for_each_rule(model, [&](const RuleView& rule) {
            const std::size_t index = rule.number.value() - 1;
            json.object([&] {
                json.key("when").array([&] {
                    for (const Condition& condition : rule.all_of) write_script_test(json, condition);
                });
                json.field("text", describe(model.schema, rule.all_of));
                if (disclosure.allows_points_of(model.rule_rows[index]))
                    return json.field("points", points.by_rule[index]);
                write_script_withheld(json, "A folded rule", why_a_rule_is_folded());
            });
        });
    });
    if (!model.has_classes()) return;
    json.field("least", points.totals().least);
    json.key("answers").array([&] {
        for (const AnswerId answer : model.shape.leaves())
            json.object([&] { write_script_class(json, model, answer); });
    });
}

}  // namespace

std::string script_model(const RuleSet& model, const Disclosure& disclosure) {
    const Schema& schema = model.schema;
    return captured([&](Output& out) {
        JsonWriter json(out, 0);
        json.object([&] {
            json.field("target", printable(schema.target.name));
            json.field("missingMoments", schema.missing.moments());
            json.key("columns").array([&] {
                for (const ColumnId id : model.used_columns()) {
                    json.object([&] {
                        json.field("id", id);
                        json.field("source", schema.source_of(id));
                        json.field("missing", schema.missing_numbers(id));
                        if (const auto& date = schema.columns[id].date)
                            json.field("part", name_of(date->part));
                    });
                }
            });
            if (model.shape.is_card())
                return json.key("card").object([&] { write_script_card(json, model, disclosure); });
            write_script_nodes(json.key("nodes"), model, disclosure);
        });
    });
}

}  // namespace id3
