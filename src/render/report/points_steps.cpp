// The worked solution of a scorecard.
#include "render/report/worked_solution.hpp"

#include "render/rules/rules_json.hpp"
#include "render/words/answer_wording.hpp"
#include "render/words/wording.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

std::string shown_deviance(double deviance) {
    return fmt::format("{:.1f}", deviance);
}

void write_method_of_search(Output& out, const RuleSet& model, const PointsTraining& training) {
    out.print(
        "The deviance is {}, summed over {}.\n"
        "Each step adds the rule that promises the largest fall in it for each of its conditions.\n"
        "All the rules are then refitted, which may move a threshold or drop a rule.\n\n"
        "With no rules, the deviance is {}.\n\n",
        model.has_classes() ? "twice the log loss" : "the squared error over the target's variance",
        count_of(training.searched_rows, "row"), shown_deviance(training.steps.front().deviance));
}

void write_search_step(Output& out, const Schema& schema, const SearchStep& step) {
    std::vector<GridRow> grid;
    const auto add_gain = [&](const char* role, const RuleGain& rule) {
        grid.push_back({role, describe(schema, rule.premise), "promises " + shown_deviance(rule.gain)});
    };
    add_gain("adds", step.added);
    if (step.runner_up) add_gain("next best", *step.runner_up);
    for (const Premise& premise : step.moved) grid.push_back({"moves a cut to", describe(schema, premise)});
    for (const Premise& premise : step.dropped) grid.push_back({"drops", describe(schema, premise)});
    write_grid(out, grid, "l", 2);
    out.print("  That leaves {}, and a deviance of {}.\n\n", count_of(step.premises.size(), "rule"),
              shown_deviance(step.deviance));
}

}  // namespace

void write_steps(Output& out, const RuleSet& model, const PointsTraining& training) {
    write_method_of_search(out, model, training);
    for (std::size_t step = 1; step < training.steps.size(); ++step) {
        out.print("Step {}\n", step);
        write_search_step(out, model.schema, training.steps[step]);
    }
    out.print("Of the sizes that are allowed, cross-validation chooses this one.{}\n\n",
              training.unrounded.empty()
                  ? ""
                  : "\nThe points are rounded one by one, while the others make up for it:");
    if (training.unrounded.empty()) return;
    std::vector<GridRow> grid{{"rule", "unrounded", "points"}};
    for_each_rule(model, [&](const RuleView& rule) {
        grid.push_back({std::to_string(grid.size()), significant(training.unrounded[grid.size() - 1], 6),
                        shown_points(rule.points.value())});
    });
    write_grid(out, grid, "r", 2);
    out.write("\n");
}

void write_search_fields(JsonWriter& json, const RuleSet& model, const PointsTraining& training) {
    const auto write_gain = [&](const char* key, const RuleGain& rule) {
        json.key(key).object([&] {
            write_conditions(json.key("conditions"), model.schema, rule.premise);
            json.field("gain", rule.gain);
        });
    };
    const auto write_step = [&](const SearchStep& step) {
        json.field("rules", step.premises.size());
        json.field("deviance", step.deviance);
        if (step.added.premise.empty()) return;
        write_gain("added", step.added);
        if (step.runner_up) write_gain("runner_up", *step.runner_up);
        json.key("moved").array([&] {
            for (const Premise& premise : step.moved) write_conditions(json, model.schema, premise);
        });
        json.key("dropped").array([&] {
            for (const Premise& premise : step.dropped) write_conditions(json, model.schema, premise);
        });
    };
    json.key("steps").array([&] {
        for (const SearchStep& step : training.steps) json.object([&] { write_step(step); });
    });
    json.field("unrounded_points", training.unrounded);
}

}  // namespace id3
