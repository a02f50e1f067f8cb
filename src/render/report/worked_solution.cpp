// The worked solutions of pruning, of a rule list and of an equation.
#include "render/report/worked_solution.hpp"

#include <array>

#include "render/rules/rules_json.hpp"
#include "render/words/answer_wording.hpp"
#include "render/words/wording.hpp"
#include "text/option.hpp"
#include "text/output.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

// Each is in the order of PruningVerdict.
constexpr std::array<std::string_view, 6> verdict_keys{"leaf", "keep", "keep", "prune", "prune", "prune"};
constexpr std::array<std::string_view, 6> verdict_words{"",
                                                        "keep the split",
                                                        "keep, for --first",
                                                        "prune",
                                                        "prune, as its leaves agree",
                                                        "prune, to meet --max-rules"};

// Of mistakes, in the order of Pruning.
constexpr std::array<std::string_view, 4> estimate_words{
    "its errors on the training rows", "its errors on the rows that were held out",
    "its rows, times the upper bound on their rate of error at confidence 0.25",
    "its errors on the training rows"};

std::string describe_estimate(const Schema& schema, const Training& training) {
    const FittedTree& tree = training.worked.value().tree;
    const Pruning pruning = training.parameters.pruning;
    std::string_view loss = "squared error";
    if (!schema.target.is_numeric()) {
        const Objective& objective = tree.answers.objective();
        if (!objective.positive && !objective.has_unequal_costs())
            return std::string(name_in(estimate_words, pruning));
        loss = objective.positive ? "log loss" : "cost";
    }
    return fmt::format("its {} on the {}{},\nin units of about one wrong row", loss,
                       pruning == Pruning::reduced_error ? "rows that were held out" : "training rows",
                       pruning == Pruning::pessimistic ? ", with a margin for luck" : "");
}

std::string describe_node(const Schema& schema, const FittedTree& tree, NodeId node) {
    if (schema.target.is_numeric()) return count_of(tree.answers.rows(node), "row");
    const Answers& answers = tree.answers;
    return fmt::format("{} wrong of {}", with_commas(answers.rows(node) - answers.correct(node)),
                       with_commas(answers.rows(node)));
}

// "2.573", or with a penalty "2.000 + 3 × 0.5 = 3.500"
std::string describe_figure(SubtreeScore score, const PruneGoal& goal) {
    if (goal.errors_per_rule == 0) return fmt::format("{:.3f}", score.errors);
    return fmt::format("{:.3f} {} {} × {:.4g} = {:.3f}", score.errors, goal.errors_per_rule < 0 ? '-' : '+',
                       score.rules, std::abs(goal.errors_per_rule), penalised_errors(score, goal));
}

}  // namespace

void write_pruning_steps(Output& out, const Schema& schema, const Training& training) {
    if (training.pruning_steps.size() < 2) return;
    const FittedTree& tree = training.worked.value().tree;
    const PruneGoal& goal = training.parameters.goal;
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
                        is_leaf ? "" : shown(schema.columns[tree.shape.split(node).column]),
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
    const PruneGoal& goal = training.parameters.goal;
    json.key("pruning_steps").array([&] {
        for (const PruningStep& step : training.pruning_steps) {
            const bool is_leaf = step.verdict == PruningVerdict::leaf;
            json.object([&] {
                json.field("step", step.node + 1);
                json.field("as_leaf", penalised_errors({1, step.as_leaf}, goal));
                json.field("as_subtree",
                           is_leaf ? std::nullopt : std::optional(penalised_errors(step.as_subtree, goal)));
                json.field("decision", name_in(verdict_keys, step.verdict));
            });
        }
    });
}

namespace {

// To two decimals, where it has any.
std::string shown_saving(double saving) {
    return format_number(std::round(100 * saving) / 100 + 0.0);
}

std::string unit_of_saving(const RuleSet& model) {
    const Objective& objective = model.answers.objective();
    if (objective.positive) return "log loss, in units of two bits";
    if (objective.has_unequal_costs()) return "cost, in units of what is at stake in an average row";
    return model.schema.is_weighted() ? "mistakes, where a row of average weight counts as 1" : "mistakes";
}

void write_method(Output& out, const RuleSet& model, double penalty) {
    out.print(
        "Savings are in {}.\n"
        "A rule saves what its rows would lose under the rules below it, less what they lose under this "
        "one.\n"
        "It pays {} for each bound or value that it names, and half as much for itself and for \"is "
        "missing\".\n"
        "Conditions and rules were added, replaced, moved and dropped while that saved more than it "
        "cost.\n\n",
        unit_of_saving(model), shown_saving(penalty));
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

void write_steps(Output& out, const RuleSet& model, std::span<const RuleStep> steps, double penalty) {
    if (!steps.empty()) write_method(out, model, penalty);
    const std::vector<std::vector<ClassCount>> left = counts_reaching(model.answers);
    for (AnswerId rule = 1; rule <= steps.size() + 1; ++rule) {
        const ClassCounts reaching = left[rule];
        out.print("Step {}: {} ({})\n", rule,
                  rule == 1 ? "all " + count_of(total_rows(reaching), "row")
                            : count_of(total_rows(reaching), "row") + " left",
                  describe(model.schema, reaching));
        const std::string answer =
            model.answers.positive() ? describe_rate(model, rule) : shown(model.class_name(rule));
        if (rule > steps.size()) {
            out.print("  No further rule is worth its price or has room, so rule {} answers {} for them.\n\n",
                      rule, answer);
            continue;
        }
        const RuleStep& step = steps[rule - 1];
        write_conditions_tried(out, model.schema, step);
        out.print("  Rule {} answers {}. It saves {}, and costs {} × {} = {}.\n\n", rule, answer,
                  shown_saving(step.saving), format_number(step.length), shown_saving(penalty),
                  shown_saving(step.length * penalty));
    }
}

void write_steps(JsonWriter& json, const RuleSet& model, std::span<const RuleStep> steps, double penalty) {
    const std::vector<std::vector<ClassCount>> left = counts_reaching(model.answers);
    const auto write_step = [&](AnswerId rule) {
        json.field("rule", rule);
        write_class_counts(json.key("counts"), model.schema, left[rule]);
        if (rule > steps.size()) return;
        const RuleStep& step = steps[rule - 1];
        json.field("saving", step.saving);
        json.field("price", step.length * penalty);
        json.key("tests").array([&] {
            for (const ConditionStep& own : step.conditions)
                json.object([&] { write_condition_step(json, model.schema, own); });
        });
    };
    json.array([&] {
        for (AnswerId rule = 1; rule <= steps.size() + 1; ++rule) json.object([&] { write_step(rule); });
    });
}

namespace {

using Vector = NormalEquations::Vector;
using Matrix = NormalEquations::Matrix;

constexpr int digits_of_sums = 12;  // a student's sums are exact
constexpr int digits_of_quotients = 8;

Vector theta_of(const Equation& fitted) {
    Vector theta;
    for (const Coefficient& coefficient : fitted.coefficients) theta.push_back(coefficient.estimate);
    return theta;
}

GridRow labelled(const std::string& label, const Vector& numbers, int digits) {
    GridRow row{label};
    for (const double number : numbers) row.push_back(significant(number, digits));
    return row;
}

class StepWriter {
public:
    StepWriter(Output& out, const Schema& schema, const Equation& fitted) : out_(out), fitted_(fitted) {
        for (const Term& term : fitted.design.terms) heading_.push_back(describe(schema, term));
    }

    void write_rows(const Matrix& x, const Vector& y, const Vector& w) {
        std::vector<GridRow> grid{heading_};
        grid.front().emplace_back("Y");
        if (!w.empty()) grid.front().emplace_back("W");
        for (std::size_t row = 0; row < x.size(); ++row) {
            grid.push_back(labelled(fmt::format("row {}", row + 1), x[row], digits_of_sums));
            grid.back().push_back(significant(y[row], digits_of_sums));
            if (!w.empty()) grid.back().push_back(significant(w[row], digits_of_sums));
        }
        if (x.size() == fitted_.rows) return write_step("X and Y", grid);
        write_step(fmt::format("X and Y, the first {} of {}", x.size(), count_of(fitted_.rows, "row")), grid);
    }

    void write_matrix(std::string_view title, const Matrix& matrix, int digits) {
        std::vector<GridRow> grid{heading_};
        for (std::size_t i = 0; i < matrix.size(); ++i)
            grid.push_back(labelled(heading_[i + 1], matrix[i], digits));
        write_step(title, grid);
    }

    void write_vector(std::string_view title, const Vector& vector, int digits) {
        std::vector<GridRow> grid;
        for (std::size_t i = 0; i < vector.size(); ++i)
            grid.push_back({heading_[i + 1], significant(vector[i], digits)});
        write_step(title, grid);
    }

private:
    void write_step(std::string_view title, const std::vector<GridRow>& grid) {
        out_.print("{}\n", title);
        write_grid(out_, grid, "lr", 2);
        out_.write("\n");
    }

    Output& out_;
    const Equation& fitted_;
    GridRow heading_{""};  // a corner, then the terms
};

}  // namespace

void write_steps(Output& out, const Schema& schema, const Equation& fitted,
                 const NormalEquations& equations) {
    StepWriter writer(out, schema, fitted);
    writer.write_rows(equations.x, equations.y, equations.w);
    const std::string_view xt = equations.w.empty() ? "Xᵀ" : "XᵀW";
    writer.write_matrix(fmt::format("{}X", xt), equations.xtx, digits_of_sums);
    writer.write_vector(fmt::format("{}Y", xt), equations.xty, digits_of_sums);
    writer.write_matrix(fmt::format("({}X)⁻¹", xt), equations.inverse, digits_of_quotients);
    writer.write_vector(fmt::format("θ = ({0}X)⁻¹{0}Y", xt), theta_of(fitted), digits_of_quotients);
}

void write_steps(JsonWriter& json, const Equation& fitted, const NormalEquations& equations) {
    json.object([&] {
        json.field("xtx", equations.xtx);
        json.field("xty", equations.xty);
        json.field("xtx_inverse", equations.inverse);
        json.field("theta", theta_of(fitted));
    });
}

}  // namespace id3
