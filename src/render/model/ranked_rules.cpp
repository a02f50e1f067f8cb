#include "render/model/ranked_rules.hpp"

#include "model/shape/walk.hpp"
#include "render/model/fallbacks.hpp"
#include "render/model/rule_printer.hpp"
#include "render/words/aim_wording.hpp"
#include "render/words/brief_wording.hpp"
#include "render/words/wording.hpp"
#include "text/grid.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

std::string describe_unseen(std::span<const RuleOutcome> unseen, NodeId leaf) {
    const RiskGroup& group = outcome_at(unseen, leaf).group;
    if (group.all.rows == 0) return "unseen: no rows";
    return fmt::format("unseen: {} of {}", short_percent(share_of(group.positives, group.all)),
                       with_commas(group.all.rows));
}

std::vector<std::string> outcomes_of(const Classifier& model, ClassId positive,
                                     std::span<const NodeId> leaves, std::span<const RuleOutcome> unseen) {
    const ClassAnswers& answers = model.answers;
    std::vector<GridRow> grid;
    grid.reserve(leaves.size());
    for (const NodeId leaf : leaves) {
        grid.push_back({describe_rate(model, leaf), shown_lift(answers.lift(leaf, positive)) + " the average",
                        count_of(answers.rows(leaf), "row"),
                        fmt::format("({}{})", short_percent(answers.coverage(leaf)),
                                    model.schema.is_weighted() ? " of the weight" : ""),
                        "predicts " + shown(model.class_name(leaf))});
        if (!unseen.empty()) grid.back().push_back(describe_unseen(unseen, leaf));
    }
    return grid_lines(grid, "rrrl");
}

// Every inner node has a rate of its own, so their conditions in full would outweigh the rules.
void write_fallbacks(Output& out, const Classifier& model) {
    std::vector<GridRow> grid;
    for (const Stop& stop : stops_of(model.schema, model.shape.tree()))
        grid.push_back({stop.place(), describe_rate(model, stop.node),
                        "predicts " + shown(model.class_name(stop.node))});
    if (grid.empty()) return;
    out.print("\n{}:\n", fallback_heading);
    write_grid(out, grid, "lrl", 3);
}

}  // namespace

std::vector<NodeId> in_printed_order(const Classifier& model, std::vector<NodeId> rules) {
    if (const auto positive = model.answers.aim().positive; positive && !model.shape.is_list())
        std::ranges::stable_sort(rules, std::greater{},
                                 [&](NodeId rule) { return model.answers.share(rule, *positive); });
    return rules;
}

std::string describe_average(const Classifier& model) {
    const ClassId positive = model.answers.aim().positive.value();
    return fmt::format("On average, {} have {} = {}.",
                       short_percent(model.answers.share(overall_answer, positive)),
                       shown(model.schema.target.name), shown(model.schema.target.values[positive]));
}

std::string describe_reach(const Classifier& model, std::span<const RuleOutcome> unseen,
                           std::string_view which) {
    const ClassId positive = model.answers.aim().positive.value();
    const std::vector<NodeId> leaves = model.shape.leaves();
    const ClassAnswers& answers = model.answers;
    const auto is_above = [&](AnswerId answer) {
        return model.shape.is_leaf(answer) && answers.lift(answer, positive) > 1;
    };
    const auto top = std::ranges::count_if(leaves, is_above);
    if (top == 0) return "";
    const auto reach_in = [&](std::span<const RuleOutcome> outcomes) {
        RiskGroup above;
        RiskGroup all;
        for (const RuleOutcome& outcome : outcomes) {
            all.add(outcome.group);
            if (is_above(outcome.answer)) above.add(outcome.group);
        }
        return fmt::format(
            "{} of the {} and {} of all {}", short_percent(share_of(above.all, all.all)),
            model.schema.is_weighted() ? "weight" : "rows",
            all.positives.rows == 0 ? "none" : short_percent(share_of(above.positives, all.positives)),
            shown_positive(model));
    };
    std::vector<RuleOutcome> training;
    training.reserve(leaves.size());
    for (const NodeId leaf : leaves) training.push_back({leaf, training_group(answers, leaf, positive)});
    const std::string rules = top == 1 ? "rule is" : with_commas(top) + " rules are";
    return fmt::format(
        "{}{} above the average: {}.{}", model.shape.is_list() ? (top == 1 ? "One " : "") : "The top ", rules,
        reach_in(training),
        unseen.empty() ? "" : fmt::format("\nOn {} rows, that is {}.", which, reach_in(unseen)));
}

void write_ranked_rules(Output& out, const Classifier& model, std::span<const RuleOutcome> unseen) {
    const Shape& shape = model.shape;
    const ClassId positive = model.answers.aim().positive.value();
    const std::vector<NodeId> leaves = in_printed_order(model, shape.leaves());
    const std::vector<std::string> outcomes = outcomes_of(model, positive, leaves, unseen);
    std::size_t width = 0;
    for (const std::string& outcome : outcomes) width = std::max(width, display_width(outcome));
    BriefWording brief(model.schema, shape);
    RulePrinter printer(out, std::ref(brief), leaves.size(), width, order_of(shape));
    // In the order of printing, which is then that of the lists' names.
    const auto for_each_ranked = [&](const RuleVisitor& use) {
        for (const NodeId leaf : leaves) use({shape.rule_number(leaf), path_to(shape, leaf), leaf});
    };
    for_each_ranked([&](const RuleView& rule) { printer.measure(rule); });

    out.print("{}{}\n\n", describe_average(model), shape.is_list() ? "" : " From the highest rate down:");
    auto outcome = outcomes.begin();
    for_each_ranked([&](const RuleView& rule) {
        printer.begin(rule);
        out.print("{}\n", *outcome++);
    });
    write_notes(out, brief);
    if (shape.is_list() && leaves.size() > 1) out.print("\n{}\n", how_to_read_a_list);
    if (const std::string reach = describe_reach(model, unseen, "unseen"); !reach.empty())
        out.print("\n{}\n", reach);
    if (!shape.is_list()) write_fallbacks(out, model);
}

}  // namespace id3
