// The worked solution of growing a tree, for classes and for numbers.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <string>
#include <vector>

#include "learn/grow/grow.hpp"
#include "learn/id3.hpp"
#include "learn/tune/tuner.hpp"
#include "model/tree.hpp"
#include "render/report/worked_solution.hpp"
#include "render/rules/rules_json.hpp"
#include "render/words/answer_wording.hpp"
#include "render/words/wording.hpp"
#include "text/json_writer.hpp"
#include "text/output.hpp"
#include "text/phrase.hpp"
#include "text/wide_numbers.hpp"

namespace id3 {
namespace {

constexpr std::string_view last_resort_remark =
    "; it is a last resort, as placing the missing values does not pay";

constexpr std::string_view search_remark =
    "This tree was searched for: each split was chosen for the tree that it leads to, and need not gain "
    "most.\n\n";

// After the figures of the split that is made.
inline std::string_view mark_of_choice(const Hyperparameters& parameters) {
    return parameters.search ? "  ← chosen" : "  ← best";
}

// "Step 2: Outlook = Rain"
std::string step_heading(const Schema& schema, const Visit& visit) {
    return fmt::format("Step {}: {}", visit.node + 1,
                       visit.parent ? describe(schema, visit.path) : "all rows");
}

// "Split on Wind."
std::string describe_choice(const Schema& schema, ColumnId chosen, std::span<const ColumnId> tied) {
    std::vector<std::string> names;
    for (const ColumnId column : tied) names.push_back(shown(schema.columns[column]));
    return fmt::format("Split on {}{}.", shown(schema.columns[chosen]),
                       tied.empty()
                           ? ""
                           : fmt::format(", which ties with {} and comes first{}", list_of(names),
                                         schema.columns[tied.back()].is_date_part() ? "" : " in the file"));
}

// `column` and `branches`. `write_branch` adds the fields that follow a branch's conditions.
void write_split_fields(JsonWriter& json, const Schema& schema, const Split& split,
                        const std::function<void(BranchId)>& write_branch) {
    write_column_fields(json, schema.columns[split.column]);
    json.key("branches").array([&] {
        for (BranchId branch = 0; branch < split.branches(); ++branch) {
            json.object([&] {
                write_conditions(json.key("conditions"), schema, std::vector{condition_of(split, branch)});
                write_branch(branch);
            });
        }
    });
}

// Why a node that is not pure became a leaf.
std::string reason_for_leaf(const Hyperparameters& parameters, std::size_t depth) {
    const GrowOptions& options = parameters.grow;
    if (depth >= options.max_depth) return fmt::format("The depth is limited to {}", options.max_depth);
    if (parameters.search) return "The search spent no further rule here";
    std::string reason = "No column separates these rows";
    if (options.min_rows > 1)
        reason += fmt::format(" into two branches of {}", count_of(options.min_rows, "row"));
    if (options.max_branches != GrowOptions{}.max_branches)
        reason += fmt::format(" with at most {}", count_of(options.max_branches, "branch"));
    if (options.stops_at_negative_gain) reason += " and gains its charge";
    if (options.leaves == Leaves::linear) reason += " and promises a fall";
    if (options.error_divisor)
        reason += ", or they hold too little of the error for a split to outlast pruning";
    return reason;
}

// The thresholds that a numeric column offered. `words` has the `name` of a gain, and shows a `branch` and a
// `gain`. A lone threshold needs no table.
template <typename Branch, typename Words>
void write_thresholds(Output& out, const ColumnInfo& column, const Thresholds<Branch>& thresholds,
                      const Words& words) {
    if (thresholds.count < 2) return;
    if (thresholds.is_cut_short())
        out.print("    Only the best {} of {} are shown.\n", thresholds.listed.size(),
                  count_of(thresholds.count, "threshold"));
    std::vector<GridRow> grid{{"threshold", "up to it", "above it", std::string(words.name)}};
    for (const auto& [threshold, branches, gain, penalty] : thresholds.listed) {
        grid.push_back({shown_bound(column, threshold), words.branch(branches[0]), words.branch(branches[1]),
                        words.gain(gain)});
        if (penalty == 0) continue;
        grid.back().push_back(fmt::format("less {} for {} the missing values", words.gain(penalty),
                                          branches.size() > 2 ? "setting apart" : "moving"));
    }
    write_grid(out, grid, "rllrl", 4);
    out.write("\n");
}

// `thresholds` and `thresholds_tried`, if there are any.
template <typename Branch>
void write_threshold_fields(JsonWriter& json, const Schema& schema, ColumnId column,
                            const Thresholds<Branch>& thresholds) {
    if (thresholds.count == 0) return;
    json.key("thresholds").array([&] {
        for (const auto& tried : thresholds.listed) {
            json.object([&] {
                json.key("threshold").literal(json_bound(schema, column, tried.threshold));
                json.field("gain", static_cast<double>(tried.gain));
            });
        }
    });
    json.field("thresholds_tried", thresholds.count);
}

// What the criterion measures, and so what the figures are called.
struct Measure {
    Criterion criterion;
    const ClassView& view;

    [[nodiscard]] std::string_view name() const { return criterion == Criterion::gini ? "gini" : "entropy"; }
    [[nodiscard]] double of(ClassCounts counts) const {
        return criterion == Criterion::gini ? gini(view.of(counts)) : entropy(view.of(counts));
    }

    // "5/14"
    [[nodiscard]] std::string fraction(ClassCounts part, ClassCounts whole) const {
        return fraction(total_weight(view.of(part)), total_weight(view.of(whole)));
    }
    [[nodiscard]] static std::string fraction(double part, double whole) {
        return shown_weight(part) + "/" + shown_weight(whole);
    }
};

struct ClassThresholdWords {
    const Schema& schema;
    std::string_view name = "gain";

    [[nodiscard]] std::string branch(ClassCounts counts) const { return describe(schema, counts); }
    [[nodiscard]] static std::string gain(WideFloat gain) {
        return fmt::format("{:.4f}", static_cast<double>(gain));
    }
};

// The split information rounds to 0 where one branch has nearly all the weight.
double ratio_of(const Trial& trial) {
    return trial.split_info > 0 ? (trial.gain - trial.penalty()) / trial.split_info : 0;
}

double remainder_of(const Trial& trial, ClassCounts counts, Measure measure) {
    return std::max(0.0, measure.of(counts) - trial.gain);
}

std::string entropy_term(const std::string& fraction, bool is_first) {
    return fmt::format("{0}{1} × log2({1})", is_first ? "-" : " - ", fraction);
}

std::string working(ClassCounts counts, Measure measure) {
    const bool is_gini = measure.criterion == Criterion::gini;
    std::string text = is_gini ? "1" : "";
    const std::vector<ClassCount> seen = measure.view.of(counts);
    for (const ClassCount& count : seen) {
        const std::string fraction = Measure::fraction(count.weight, total_weight(seen));
        text += is_gini ? fmt::format(" - ({})²", fraction) : entropy_term(fraction, text.empty());
    }
    return fmt::format("{} = {} = {:.4f}", measure.name(), text, measure.of(counts));
}

std::string split_information_working(const Trial& trial, ClassCounts counts, Measure measure) {
    std::string text;
    for (const ClassCounts branch : trial.branches)
        text += entropy_term(measure.fraction(branch, counts), text.empty());
    return fmt::format("split information = {} = {:.4f}", text, trial.split_info);
}

bool has_penalty(const Trials& trials) {
    return std::ranges::any_of(trials, [](const Trial& trial) { return trial.penalty() > 0; });
}

void write_penalties(Output& out, const Trial& trial, RowCount rows) {
    double left = trial.gain;
    const auto write_penalty = [&](std::string_view reason, double penalty) {
        if (penalty == 0) return;
        left -= penalty;
        out.print("\n    charge for {} = {:.4f}/{} = {:.4f}, which leaves {:.4f}", reason, penalty * rows,
                  rows, penalty, left);
    };
    write_penalty("placing the missing values", trial.missing_penalty);
    write_penalty(trial.split.kind == SplitKind::group ? "the choice of values" : "the choice of threshold",
                  trial.choice_penalty);
}

std::string_view remark_on(Eligibility eligibility) {
    switch (eligibility) {
        case Eligibility::last_resort: return last_resort_remark;
        case Eligibility::below_average: return ", but its gain is below the average";
        case Eligibility::threshold_without_gain:
            return ", but a threshold with no gain left stays out of the average";
        case Eligibility::eligible: break;
    }
    return "";
}

void write_trial(Output& out, const Schema& schema, const Trial& trial, ClassCounts counts, Measure measure,
                 std::string_view mark) {
    out.print("\n  {}\n", shown(schema.columns[trial.split.column]));
    write_thresholds(out, schema.columns[trial.split.column], trial.thresholds, ClassThresholdWords{schema});
    std::vector<GridRow> branches;
    std::string weighted;
    for (BranchId branch = 0; branch < trial.branches.size(); ++branch) {
        const ClassCounts part = trial.branches[branch];
        branches.push_back({describe(schema, condition_of(trial.split, branch)),
                            count_of(total_rows(part), "row"), describe(schema, part),
                            fmt::format("{} {:.4f}", measure.name(), measure.of(part))});
        weighted += fmt::format("{}{} × {:.4f}", branch == 0 ? "" : " + ", measure.fraction(part, counts),
                                measure.of(part));
    }
    write_grid(out, branches, "l", 4);

    const double remainder = remainder_of(trial, counts, measure);
    out.print("    remainder = {} = {:.4f}\n", weighted, remainder);
    out.print("    gain = {:.4f} - {:.4f} = {:.4f}", measure.of(counts), remainder, trial.gain);
    write_penalties(out, trial, total_rows(counts));
    if (measure.criterion == Criterion::gain_ratio) {
        out.print("\n    {}\n    gain ratio = {:.4f}/{:.4f} = {:.4f}",
                  split_information_working(trial, counts, measure), trial.gain - trial.penalty(),
                  trial.split_info, ratio_of(trial));
        if (trial.penalty() > 0 && trial.split_info > 0)
            out.print(" (without the charge, {:.4f})", trial.gain / trial.split_info);
    }
    out.print("{}{}\n", remark_on(trial.eligibility), mark);
}

// Names the chosen column, and says why it was chosen where its figure alone does not show that.
void write_chosen_column(Output& out, const Schema& schema, const Trials& trials, ColumnId chosen,
                         Criterion criterion) {
    const std::optional<double> average_gain = trials.front().average_gain;
    const auto figure = [&](const Trial& trial) {
        return average_gain ? ratio_of(trial) : trial.gain - trial.penalty();
    };
    const Trial& best =
        *std::ranges::find(trials, chosen, [](const Trial& trial) { return trial.split.column; });
    std::vector<ColumnId> tied;
    for (const Trial& trial : trials) {
        const bool is_level = std::abs(figure(trial) - figure(best)) < 1e-12;
        if (trial.split.column > chosen && is_level && trial.eligibility == best.eligibility)
            tied.push_back(trial.split.column);
    }
    out.write("\n");
    if (criterion == Criterion::gain_ratio && trials.size() > 1) {
        out.write(average_gain
                      ? fmt::format("  average gain = {:.4f}\n", *average_gain)
                      : "  No split has any gain left, so the highest gain decides, and not the ratio.\n");
    }
    out.print("  {}\n\n", describe_choice(schema, chosen, tied));
}

void write_view(Output& out, const Schema& schema, const ClassView& view) {
    const std::vector<std::string>& classes = schema.target.values;
    if (view.one_vs_rest)
        out.print("All the classes other than {} count as one.\n\n", shown(classes[*view.one_vs_rest]));
    if (view.class_weights.empty()) return;
    std::vector<std::string> class_weights;
    for (ClassId label = 0; label < classes.size(); ++label)
        class_weights.push_back(
            fmt::format("{} × {}", shown(classes[label]), shown_weight(view.class_weights[label])));
    out.print("Each class counts by what it costs to get it wrong: {}.\n\n",
              list_of(class_weights, class_weights.size()));
}

void write_trial(JsonWriter& json, const Schema& schema, const Trial& trial, ClassCounts counts,
                 Measure measure) {
    write_split_fields(json, schema, trial.split, [&](BranchId branch) {
        write_class_counts(json.key("counts"), schema, trial.branches[branch]);
        json.field(measure.name(), measure.of(trial.branches[branch]));
    });
    json.field("remainder", remainder_of(trial, counts, measure));
    json.field("gain", trial.gain);
    json.field("charge", trial.penalty());
    write_threshold_fields(json, schema, trial.split.column, trial.thresholds);
    if (measure.criterion != Criterion::gain_ratio) return;
    json.field("split_information", trial.split_info);
    json.field("gain_ratio", ratio_of(trial));
}

void write_class_steps(Output& out, const Schema& schema, const FittedTree& grown, const ClassSteps& steps,
                       const Hyperparameters& parameters) {
    const GrowOptions& options = parameters.grow;
    const Tree& tree = grown.shape;
    const Measure measure{options.criterion, steps.view};
    if (parameters.search) out.write(search_remark);
    write_view(out, schema, steps.view);
    if (options.max_branches != GrowOptions{}.max_branches && options.splits == Splits::multiway)
        out.print("--max-rules rules out a split of over {}.\n\n", count_of(options.max_branches, "branch"));
    if (options.criterion == Criterion::gini && std::ranges::any_of(steps.by_node, has_penalty))
        out.write("Charges are shown in gini, where a bit counts as ½.\n\n");
    walk(tree, [&](const Visit& visit) {
        const ClassCounts counts = grown.answers.counts(visit.node);
        out.print("{}\n  {} ({})\n", step_heading(schema, visit), count_of(total_rows(counts), "row"),
                  describe(schema, counts));
        const std::string answer = shown(schema.target.values[grown.answers.label(visit.node)]);
        if (steps.view.of(counts).size() <= 1) {
            out.print("  {} = 0.0000, so this is a leaf: {}\n\n", measure.name(), answer);
            return;
        }
        out.print("  {}\n", working(counts, measure));
        if (tree.is_leaf(visit.node)) {
            out.print("  {}, so this is a leaf with the {} class: {}\n\n",
                      reason_for_leaf(parameters, visit.depth),
                      grown.answers.objective().has_unequal_costs() ? "cheapest" : "majority", answer);
            return;
        }
        const ColumnId chosen = tree.split(visit.node).column;
        for (const Trial& trial : steps.by_node[visit.node])
            write_trial(out, schema, trial, counts, measure,
                        trial.split.column == chosen ? mark_of_choice(parameters) : "");
        if (parameters.search) return out.print("\n  {}\n\n", describe_choice(schema, chosen, {}));
        write_chosen_column(out, schema, steps.by_node[visit.node], chosen, options.criterion);
    });
}

void write_class_steps(JsonWriter& json, const Schema& schema, const FittedTree& grown,
                       const ClassSteps& steps, Criterion criterion) {
    const Tree& tree = grown.shape;
    const Measure measure{criterion, steps.view};
    const auto write_node = [&](const Visit& visit) {
        const ClassCounts counts = grown.answers.counts(visit.node);
        write_conditions(json.key("conditions"), schema, visit.path);
        write_class_counts(json.key("counts"), schema, counts);
        json.field(measure.name(), measure.of(counts));
        json.key("candidates").array([&] {
            for (const Trial& trial : steps.by_node[visit.node]) {
                json.object([&] {
                    write_trial(json, schema, trial, counts, measure);
                    json.field("chosen", trial.split.column == tree.split(visit.node).column);
                });
            }
        });
    };
    json.array([&] { walk(tree, [&](const Visit& visit) { json.object([&] { write_node(visit); }); }); });
}

std::string shown_squares(WideFloat squared_error) {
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
    [[nodiscard]] static std::string gain(WideFloat fall) { return shown_squares(fall); }
};

WideFloat squared_error_left(const NumberAnswer& answer) {
    return static_cast<WideFloat>(answer.rmse) * answer.rmse * answer.amount.weight;
}

WideFloat remainder_of(const NumberTrial& trial) {
    WideFloat remainder = 0;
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
WideFloat plain_fall(const NumberTrial& trial, const Spread& node) {
    WideFloat fall = 0;
    for (const Spread& branch : trial.branches) {
        const WideFloat distance = static_cast<WideFloat>(branch.mean) - node.mean;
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
    if (trial.penalty > 0) {
        out.print("\n    charge for the freedom in choosing it = {}, which leaves {}",
                  shown_squares(trial.penalty), shown_squares(trial.fall - trial.penalty));
    }
    if (trial.is_last_resort) out.write(last_resort_remark);
}

void write_number_trials(Output& out, const Schema& schema, const NumberStep& step, ColumnId chosen,
                         const Hyperparameters& parameters) {
    const GrowOptions& options = parameters.grow;
    const auto column_of = [](const NumberTrial& trial) { return trial.split.column; };
    const NumberTrial& best = *std::ranges::find(step.trials, chosen, column_of);
    std::vector<ColumnId> tied;
    for (const NumberTrial& trial : step.trials) {
        write_branches(out, schema, trial);
        options.leaves == Leaves::linear
            ? out.print("    estimated fall with a line in each branch = {}", shown_squares(trial.fall))
            : write_fall(out, trial, step.spread, options.smooths);
        out.print("{}\n", &trial == &best ? mark_of_choice(parameters) : "");
        const WideFloat lead = (best.fall - best.penalty) - (trial.fall - trial.penalty);
        if (!parameters.search && &trial > &best && trial.is_last_resort == best.is_last_resort &&
            lead <= 1e-9 * std::abs(best.fall))
            tied.push_back(trial.split.column);
    }
    out.print("\n  {}\n\n", describe_choice(schema, chosen, tied));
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
    json.field("charge", static_cast<double>(trial.penalty));
    write_threshold_fields(json, schema, trial.split.column, trial.thresholds);
}

void write_number_steps(Output& out, const Schema& schema, const FittedTree& tree, const NumberSteps& steps,
                        const Hyperparameters& parameters) {
    const GrowOptions& options = parameters.grow;
    out.print("The squared error of some rows is the sum of {}({} - mean)² over them.\n\n",
              schema.is_weighted() ? "weight × " : "", shown(schema.target.name));
    if (tree.answers.has_formulas())
        out.write(
            "A fall is estimated from a line fitted in each branch, less a charge for its terms, so it does "
            "not\nfollow from the figures shown.\n\n");
    if (parameters.search) out.write(search_remark);
    if (options.smooths)
        out.write(
            "Splits are chosen on smoothed targets, each moved halfway to a line through its node's "
            "rows.\n\n");
    walk(tree.shape, [&](const Visit& visit) {
        const NumberStep& step = steps[visit.node];
        const NumberAnswer& answer = tree.answers.number(visit.node);
        out.print("{}\n  {}, mean {}, squared error {}\n", step_heading(schema, visit),
                  count_of(answer.amount.rows, "row"), shown_mean(step.spread),
                  shown_squares(step.spread.squared_error()));
        if (!answer.formula.summands.empty()) {
            out.print("  {}\n  That leaves a squared error of {}.\n", describe(schema, answer.formula),
                      shown_squares(squared_error_left(answer)));
        }
        if (!tree.shape.is_leaf(visit.node))
            return write_number_trials(out, schema, step, tree.shape.split(visit.node).column, parameters);
        const std::string reason =
            step.is_exact ? "No error is left" : reason_for_leaf(parameters, visit.depth);
        out.print("  {}, so this is a leaf{}\n\n", reason,
                  answer.formula.summands.empty() ? ": " + format_number(answer.formula.intercept) : ".");
    });
}

void write_number_steps(JsonWriter& json, const Schema& schema, const FittedTree& tree,
                        const NumberSteps& steps) {
    const auto write_node = [&](const Visit& visit) {
        write_conditions(json.key("conditions"), schema, visit.path);
        write_spread_fields(json, schema, steps[visit.node].spread);
        if (tree.answers.has_formulas())
            json.field("formula_squared_error",
                       static_cast<double>(squared_error_left(tree.answers.number(visit.node))));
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

}  // namespace

void write_steps(Output& out, const Schema& schema, const GrownTree& grown,
                 const Hyperparameters& parameters) {
    if (const auto* steps = std::get_if<ClassSteps>(&grown.steps))
        return write_class_steps(out, schema, grown.tree, *steps, parameters);
    write_number_steps(out, schema, grown.tree, std::get<NumberSteps>(grown.steps), parameters);
}

void write_steps(JsonWriter& json, const Schema& schema, const GrownTree& grown, Criterion criterion) {
    if (const auto* steps = std::get_if<ClassSteps>(&grown.steps))
        return write_class_steps(json, schema, grown.tree, *steps, criterion);
    write_number_steps(json, schema, grown.tree, std::get<NumberSteps>(grown.steps));
}

}  // namespace id3
