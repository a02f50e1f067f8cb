#include "render/report/list_steps.hpp"

#include "render/model/rules_json.hpp"
#include "render/words/aim_wording.hpp"
#include "render/words/wording.hpp"
#include "text/grid.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

// To two decimals, where it has any.
std::string shown_saving(double saving) {
    return format_number(std::round(100 * saving) / 100 + 0.0);
}

std::string unit_of_saving(const Classifier& model) {
    const Aim& aim = model.answers.aim();
    if (aim.positive) return "log loss, in units of two bits";
    if (aim.has_unequal_costs()) return "cost, in units of what is at stake in an average row";
    return model.schema.is_weighted() ? "mistakes, where a row of average weight counts as 1" : "mistakes";
}

void write_method(Output& out, const Classifier& model, double price) {
    out.print(
        "Savings are in {}.\n"
        "A rule saves what its rows would lose under the rules below it, less what they lose under this "
        "one.\n"
        "It pays {} for each bound or value that it names, and half as much for itself and for \"is "
        "missing\".\n"
        "Conditions and rules were added, replaced, moved and dropped while that saved more than it "
        "cost.\n\n",
        unit_of_saving(model), shown_saving(price));
}

void write_conditions_tried(Output& out, const Schema& schema, const RuleStep& step) {
    std::vector<GridRow> grid{
        {"condition", "rows left", "", "saving without it", "best other test in its place"}};
    for (const ConditionStep& own : step.conditions) {
        const auto& rival = own.rival;
        grid.push_back({describe(schema, own.condition), with_commas(total_rows(own.counts)),
                        describe(schema, own.counts), shown_saving(own.saving_without),
                        rival ? fmt::format("{} saves {}", describe(schema, rival->condition),
                                            shown_saving(rival->saving))
                              : "none helps"});
    }
    write_grid(out, grid, "lrlrl", 2);
}

void write_condition_step(JsonWriter& json, const Schema& schema, const ConditionStep& own) {
    write_conditions(json.key("conditions"), schema, {&own.condition, 1});
    write_class_counts(json.key("counts"), schema, own.counts);
    json.field("saving_without", own.saving_without);
    if (!own.rival) return;
    json.key("rival").object([&] {
        write_conditions(json.key("conditions"), schema, {&own.rival->condition, 1});
        json.field("saving", own.rival->saving);
    });
}

}  // namespace

void write_steps(Output& out, const Classifier& model, std::span<const RuleStep> steps, double price) {
    if (!steps.empty()) write_method(out, model, price);
    for (AnswerId rule = 1; rule <= steps.size() + 1; ++rule) {
        const std::vector<ClassCount> reaching = counts_reaching(model.answers, rule);
        out.print("Step {}: {} ({})\n", rule,
                  rule == 1 ? "all " + count_of(total_rows(reaching), "row")
                            : count_of(total_rows(reaching), "row") + " left",
                  describe(model.schema, reaching));
        const std::string answer =
            model.answers.aim().positive ? describe_rate(model, rule) : shown(model.class_name(rule));
        if (rule > steps.size()) {
            out.print("  No further rule is worth its price or has room, so rule {} answers {} for them.\n\n",
                      rule, answer);
            continue;
        }
        const RuleStep& step = steps[rule - 1];
        write_conditions_tried(out, model.schema, step);
        out.print("  Rule {} answers {}. It saves {}, and costs {} × {} = {}.\n\n", rule, answer,
                  shown_saving(step.saving), format_number(step.length), shown_saving(price),
                  shown_saving(step.length * price));
    }
}

void write_steps(JsonWriter& json, const Classifier& model, std::span<const RuleStep> steps, double price) {
    const auto write_step = [&](AnswerId rule) {
        json.field("rule", rule);
        write_class_counts(json.key("counts"), model.schema, counts_reaching(model.answers, rule));
        if (rule > steps.size()) return;
        const RuleStep& step = steps[rule - 1];
        json.field("saving", step.saving);
        json.field("price", step.length * price);
        json.key("tests").array([&] {
            for (const ConditionStep& own : step.conditions)
                json.object([&] { write_condition_step(json, model.schema, own); });
        });
    };
    json.array([&] {
        for (AnswerId rule = 1; rule <= steps.size() + 1; ++rule) json.object([&] { write_step(rule); });
    });
}

}  // namespace id3
