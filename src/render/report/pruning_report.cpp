#include "render/report/pruning_report.hpp"

#include <array>

#include "render/words/wording.hpp"
#include "text/choice_names.hpp"
#include "text/grid.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

// Each is in the order of PruningVerdict.
constexpr std::array<std::string_view, 5> verdict_keys{"leaf", "keep", "prune", "prune", "prune"};
constexpr std::array<std::string_view, 5> verdict_words{
    "", "keep the split", "prune", "prune, as its leaves agree", "prune, to meet --max-rules"};

// Of mistakes, in the order of Pruning.
constexpr std::array<std::string_view, 4> estimate_words{
    "its errors on the training rows", "its errors on the rows that were held out",
    "its rows, times the upper bound on their rate of error at confidence 0.25",
    "its errors on the training rows"};

std::string describe_estimate(const Schema& schema, const Training& training) {
    const FittedTree& tree = training.worked.value().tree;
    const Pruning pruning = training.recipe.pruning;
    std::string_view loss = "squared error";
    if (!schema.target.is_numeric()) {
        const Aim& aim = tree.classes().answers.aim();
        if (!aim.positive && !aim.has_unequal_costs()) return std::string(name_in(estimate_words, pruning));
        loss = aim.positive ? "log loss" : "cost";
    }
    return fmt::format("its {} on the {}{},\nin units of about one wrong row", loss,
                       pruning == Pruning::reduced_error ? "rows that were held out" : "training rows",
                       pruning == Pruning::pessimistic ? ", with a margin for luck" : "");
}

std::string describe_node(const Schema& schema, const FittedTree& tree, NodeId node) {
    if (schema.target.is_numeric()) return count_of(tree.numbers().answers.rows(node), "row");
    const ClassAnswers& answers = tree.classes().answers;
    return fmt::format("{} wrong of {}", with_commas(answers.rows(node) - answers.correct(node)),
                       with_commas(answers.rows(node)));
}

// "2.573", or with a charge "2.000 + 3 × 0.5 = 3.500"
std::string describe_figure(SubtreeScore score, const PruneGoal& goal) {
    if (goal.errors_per_rule == 0) return fmt::format("{:.3f}", score.errors);
    return fmt::format("{:.3f} {} {} × {:.4g} = {:.3f}", score.errors, goal.errors_per_rule < 0 ? '-' : '+',
                       score.rules, std::abs(goal.errors_per_rule), with_charges(score, goal));
}

}  // namespace

void write_pruning_steps(Output& out, const Schema& schema, const Training& training) {
    if (training.pruning_steps.size() < 2) return;
    const FittedTree& tree = training.worked.value().tree;
    const PruneGoal& goal = training.recipe.goal;
    out.print("Pruning, from the leaves up\n\nA leaf's figure is {}.\n", describe_estimate(schema, training));
    if (goal.errors_per_rule != 0)
        out.print("Each rule is also charged {:.4g}, as cross-validation chose.\n", goal.errors_per_rule);
    out.write(
        "A subtree's is the sum of the leaves that it still has, and a split stays only if that is "
        "lower.\n\n");

    std::vector<GridRow> grid{{"step", "split on", "in training", "as a leaf", "as a subtree", "decision"}};
    for (const auto& [node, as_leaf, as_subtree, verdict] : training.pruning_steps) {
        const bool is_leaf = verdict == PruningVerdict::leaf;
        grid.push_back({std::to_string(node + 1),
                        is_leaf ? "" : shown(schema.columns[tree.shape().split(node).column]),
                        describe_node(schema, tree, node), describe_figure({1, as_leaf}, goal)});
        if (is_leaf) continue;
        grid.back().push_back(describe_figure(as_subtree, goal));
        grid.back().emplace_back(name_in(verdict_words, verdict));
    }
    write_grid(out, grid, "rlrrrl", 2);
    out.write("\n");
}

void write_pruning_fields(JsonWriter& json, const Training& training) {
    if (training.pruning_steps.empty()) return;
    const PruneGoal& goal = training.recipe.goal;
    json.key("pruning_steps").array([&] {
        for (const PruningStep& step : training.pruning_steps) {
            const bool is_leaf = step.verdict == PruningVerdict::leaf;
            json.object([&] {
                json.field("step", step.node + 1);
                json.field("as_leaf", with_charges({1, step.as_leaf}, goal));
                json.field("as_subtree",
                           is_leaf ? std::nullopt : std::optional(with_charges(step.as_subtree, goal)));
                json.field("decision", name_in(verdict_keys, step.verdict));
            });
        }
    });
}

}  // namespace id3
