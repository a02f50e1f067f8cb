#include "render/report/number_steps.hpp"

#include <fmt/ranges.h>

#include "model/shape/walk.hpp"
#include "render/model/rules_json.hpp"
#include "render/report/step_wording.hpp"
#include "render/report/threshold_steps.hpp"
#include "render/words/number_wording.hpp"
#include "render/words/wording.hpp"
#include "text/grid.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

std::string shown_squares(long double squared_error) {
    const bool is_long_and_whole = std::abs(squared_error) >= 1e6 && std::abs(squared_error) < 1e12;
    return is_long_and_whole ? fmt::format("{:.0Lf}", squared_error) : fmt::format("{:.7Lg}", squared_error);
}

std::string shown_mean(const Spread& spread) {
    return format_number(mean_answer(spread).mean);
}

struct NumberThresholdWords {
    std::string_view name = "fall";

    [[nodiscard]] static std::string branch(const Spread& part) {
        return fmt::format("{}, mean {}", count_of(part.amount.rows, "row"), shown_mean(part));
    }
    [[nodiscard]] static std::string gain(long double fall) { return shown_squares(fall); }
};

long double squared_error_left(const NumberAnswer& answer) {
    return static_cast<long double>(answer.rmse) * answer.rmse * answer.amount.weight;
}

long double remainder_of(const NumberTrial& trial) {
    long double remainder = 0;
    for (const Spread& branch : trial.branches) remainder += branch.squared_error();
    return remainder;
}

void write_branches(Output& out, const Schema& schema, const NumberTrial& trial) {
    out.print("\n  {}\n", shown(schema.columns[trial.split.column]));
    write_thresholds(out, schema.columns[trial.split.column], trial.thresholds, NumberThresholdWords{});
    std::vector<GridRow> grid;
    for (BranchId branch = 0; branch < trial.branches.size(); ++branch) {
        const Spread& part = trial.branches[branch];
        grid.push_back({describe(schema, condition_of(trial.split, branch)),
                        count_of(part.amount.rows, "row"), "mean " + shown_mean(part),
                        "squared error " + shown_squares(part.squared_error())});
        if (schema.is_weighted())
            grid.back()[1] += fmt::format(" (weight {})", shown_weight(part.amount.weight));
    }
    write_grid(out, grid, "l", 4);
}

// What the branches' means save, whatever the split was chosen by.
long double plain_fall(const NumberTrial& trial, const Spread& node) {
    long double fall = 0;
    for (const Spread& branch : trial.branches) {
        const long double distance = static_cast<long double>(branch.mean) - node.mean;
        fall += branch.amount.weight * distance * distance;
    }
    return fall;
}

void write_fall(Output& out, const NumberTrial& trial, const Spread& node, bool is_smoothed) {
    std::vector<std::string> parts;
    for (const Spread& branch : trial.branches) parts.push_back(shown_squares(branch.squared_error()));
    const std::string remainder = shown_squares(remainder_of(trial));
    out.print("    remainder = {} = {}\n    fall = {} - {} = {}", fmt::join(parts, " + "), remainder,
              shown_squares(node.squared_error()), remainder,
              shown_squares(is_smoothed ? plain_fall(trial, node) : trial.fall));
    if (is_smoothed) out.print("\n    fall among the smoothed targets = {}", shown_squares(trial.fall));
    if (trial.charge > 0) {
        out.print("\n    charge for the freedom in choosing it = {}, which leaves {}",
                  shown_squares(trial.charge), shown_squares(trial.fall - trial.charge));
    }
    if (trial.is_last_resort) out.write(last_resort_remark);
}

void write_number_trials(Output& out, const Schema& schema, const NumberStep& step, ColumnId winner,
                         const Recipe& recipe) {
    const GrowOptions& options = recipe.grow;
    const auto column_of = [](const NumberTrial& trial) { return trial.split.column; };
    const NumberTrial& best = *std::ranges::find(step.trials, winner, column_of);
    std::vector<ColumnId> tied;
    for (const NumberTrial& trial : step.trials) {
        write_branches(out, schema, trial);
        options.leaves == Leaves::linear
            ? out.print("    estimated fall with a line in each branch = {}", shown_squares(trial.fall))
            : write_fall(out, trial, step.spread, options.smooths);
        out.print("{}\n", &trial == &best ? mark_of_choice(recipe) : "");
        const long double lead = (best.fall - best.charge) - (trial.fall - trial.charge);
        if (!recipe.search && &trial > &best && trial.is_last_resort == best.is_last_resort &&
            lead <= 1e-9 * std::abs(best.fall))
            tied.push_back(trial.split.column);
    }
    out.print("\n  {}\n\n", describe_choice(schema, winner, tied));
}

void write_spread_fields(JsonWriter& json, const Schema& schema, const Spread& spread) {
    json.field("rows", spread.amount.rows);
    if (schema.is_weighted()) json.field("weight", spread.amount.weight);
    json.field("mean", spread.mean);
    json.field("squared_error", static_cast<double>(spread.squared_error()));
}

void write_number_trial(JsonWriter& json, const Schema& schema, const NumberTrial& trial) {
    write_split_fields(json, schema, trial.split,
                       [&](BranchId branch) { write_spread_fields(json, schema, trial.branches[branch]); });
    json.field("remainder", static_cast<double>(remainder_of(trial)));
    json.field("gain", static_cast<double>(trial.fall));
    json.field("charge", static_cast<double>(trial.charge));
    write_threshold_fields(json, schema, trial.split.column, trial.thresholds);
}

}  // namespace

void write_steps(Output& out, const Schema& schema, const NumberTree& tree, const NumberSteps& steps,
                 const Recipe& recipe) {
    const GrowOptions& options = recipe.grow;
    out.print("The squared error of some rows is the sum of {}({} - mean)² over them.\n\n",
              schema.is_weighted() ? "weight × " : "", shown(schema.target.name));
    if (tree.answers.has_formulas())
        out.write(
            "A fall is estimated from a line fitted in each branch, less a charge for its terms, so it does "
            "not\nfollow from the figures shown.\n\n");
    if (recipe.search) out.write(search_remark);
    if (options.smooths)
        out.write(
            "Splits are chosen on smoothed targets, each moved halfway to a line through its node's "
            "rows.\n\n");
    walk(tree.shape, [&](const Visit& visit) {
        const NumberStep& step = steps[visit.node];
        const NumberAnswer& answer = tree.answers[visit.node];
        out.print("{}\n  {}, mean {}, squared error {}\n", step_heading(schema, visit),
                  count_of(answer.amount.rows, "row"), shown_mean(step.spread),
                  shown_squares(step.spread.squared_error()));
        if (!answer.formula.summands.empty()) {
            out.print("  {}\n  That leaves a squared error of {}.\n", describe(schema, answer.formula),
                      shown_squares(squared_error_left(answer)));
        }
        if (!tree.shape.is_leaf(visit.node))
            return write_number_trials(out, schema, step, tree.shape.split(visit.node).column, recipe);
        const std::string reason = step.is_exact ? "No error is left" : reason_for_leaf(recipe, visit.depth);
        out.print("  {}, so this is a leaf{}\n\n", reason,
                  answer.formula.summands.empty() ? ": " + format_number(answer.formula.intercept) : ".");
    });
}

void write_steps(JsonWriter& json, const Schema& schema, const NumberTree& tree, const NumberSteps& steps) {
    const auto write_node = [&](const Visit& visit) {
        write_conditions(json.key("conditions"), schema, visit.path);
        write_spread_fields(json, schema, steps[visit.node].spread);
        if (tree.answers.has_formulas())
            json.field("formula_squared_error",
                       static_cast<double>(squared_error_left(tree.answers[visit.node])));
        json.key("candidates").array([&] {
            for (const NumberTrial& trial : steps[visit.node].trials) {
                json.object([&] {
                    write_number_trial(json, schema, trial);
                    json.field("chosen", trial.split.column == tree.shape.split(visit.node).column);
                });
            }
        });
    };
    json.array(
        [&] { walk(tree.shape, [&](const Visit& visit) { json.object([&] { write_node(visit); }); }); });
}

}  // namespace id3
