#include "render/report/class_steps.hpp"

#include "model/answer/entropy.hpp"
#include "model/shape/walk.hpp"
#include "render/model/rules_json.hpp"
#include "render/report/step_wording.hpp"
#include "render/report/threshold_steps.hpp"
#include "render/words/wording.hpp"
#include "text/grid.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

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
    [[nodiscard]] static std::string gain(long double gain) {
        return fmt::format("{:.4f}", static_cast<double>(gain));
    }
};

// The split information rounds to 0 where one branch has nearly all the weight.
double ratio_of(const Trial& trial) {
    return trial.split_info > 0 ? (trial.gain - trial.charge()) / trial.split_info : 0;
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

bool has_charge(const Trials& trials) {
    return std::ranges::any_of(trials, [](const Trial& trial) { return trial.charge() > 0; });
}

void write_charges(Output& out, const Trial& trial, RowCount rows) {
    double left = trial.gain;
    const auto write_charge = [&](std::string_view reason, double charge) {
        if (charge == 0) return;
        left -= charge;
        out.print("\n    charge for {} = {:.4f}/{} = {:.4f}, which leaves {:.4f}", reason, charge * rows,
                  rows, charge, left);
    };
    write_charge("placing the missing values", trial.missing_charge);
    write_charge(trial.split.kind == SplitKind::group ? "the choice of values" : "the choice of threshold",
                 trial.choice_charge);
}

std::string_view remark_on(Standing standing) {
    switch (standing) {
        case Standing::last_resort: return last_resort_remark;
        case Standing::below_average: return ", but its gain is below the average";
        case Standing::spent_threshold: return ", but a threshold with no gain left stays out of the average";
        case Standing::eligible: break;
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
    write_charges(out, trial, total_rows(counts));
    if (measure.criterion == Criterion::gain_ratio) {
        out.print("\n    {}\n    gain ratio = {:.4f}/{:.4f} = {:.4f}",
                  split_information_working(trial, counts, measure), trial.gain - trial.charge(),
                  trial.split_info, ratio_of(trial));
        if (trial.charge() > 0 && trial.split_info > 0)
            out.print(" (without the charge, {:.4f})", trial.gain / trial.split_info);
    }
    out.print("{}{}\n", remark_on(trial.standing), mark);
}

// Why the winner won, where its figure alone does not show that.
void write_verdict(Output& out, const Schema& schema, const Trials& trials, ColumnId winner,
                   Criterion criterion) {
    const std::optional<double> average_gain = trials.front().average_gain;
    const auto figure = [&](const Trial& trial) {
        return average_gain ? ratio_of(trial) : trial.gain - trial.charge();
    };
    const Trial& best =
        *std::ranges::find(trials, winner, [](const Trial& trial) { return trial.split.column; });
    std::vector<ColumnId> tied;
    for (const Trial& trial : trials) {
        const bool is_level = std::abs(figure(trial) - figure(best)) < 1e-12;
        if (trial.split.column > winner && is_level && trial.standing == best.standing)
            tied.push_back(trial.split.column);
    }
    out.write("\n");
    if (criterion == Criterion::gain_ratio && trials.size() > 1) {
        out.write(average_gain
                      ? fmt::format("  average gain = {:.4f}\n", *average_gain)
                      : "  No split has any gain left, so the highest gain decides, and not the ratio.\n");
    }
    out.print("  {}\n\n", describe_choice(schema, winner, tied));
}

void write_view(Output& out, const Schema& schema, const ClassView& view) {
    const std::vector<std::string>& classes = schema.target.values;
    if (view.singled_out)
        out.print("All the classes other than {} count as one.\n\n", shown(classes[*view.singled_out]));
    if (view.stakes.empty()) return;
    std::vector<std::string> stakes;
    for (ClassId label = 0; label < classes.size(); ++label)
        stakes.push_back(fmt::format("{} × {}", shown(classes[label]), shown_weight(view.stakes[label])));
    out.print("Each class counts by what it costs to get it wrong: {}.\n\n", list_of(stakes, stakes.size()));
}

void write_trial(JsonWriter& json, const Schema& schema, const Trial& trial, ClassCounts counts,
                 Measure measure) {
    write_split_fields(json, schema, trial.split, [&](BranchId branch) {
        write_class_counts(json.key("counts"), schema, trial.branches[branch]);
        json.field(measure.name(), measure.of(trial.branches[branch]));
    });
    json.field("remainder", remainder_of(trial, counts, measure));
    json.field("gain", trial.gain);
    json.field("charge", trial.charge());
    write_threshold_fields(json, schema, trial.split.column, trial.thresholds);
    if (measure.criterion != Criterion::gain_ratio) return;
    json.field("split_information", trial.split_info);
    json.field("gain_ratio", ratio_of(trial));
}

}  // namespace

void write_steps(Output& out, const Schema& schema, const ClassTree& grown, const ClassSteps& steps,
                 const Recipe& recipe) {
    const GrowOptions& options = recipe.grow;
    const Tree& tree = grown.shape;
    const Measure measure{options.criterion, steps.view};
    if (recipe.search) out.write(search_remark);
    write_view(out, schema, steps.view);
    if (options.max_branches != GrowOptions{}.max_branches && options.splits == Splits::multiway)
        out.print("--max-rules rules out a split of over {}.\n\n", count_of(options.max_branches, "branch"));
    if (options.criterion == Criterion::gini && std::ranges::any_of(steps.by_node, has_charge))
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
                      reason_for_leaf(recipe, visit.depth),
                      grown.answers.aim().has_unequal_costs() ? "cheapest" : "majority", answer);
            return;
        }
        const ColumnId winner = tree.split(visit.node).column;
        for (const Trial& trial : steps.by_node[visit.node])
            write_trial(out, schema, trial, counts, measure,
                        trial.split.column == winner ? mark_of_choice(recipe) : "");
        if (recipe.search) return out.print("\n  {}\n\n", describe_choice(schema, winner, {}));
        write_verdict(out, schema, steps.by_node[visit.node], winner, options.criterion);
    });
}

void write_steps(JsonWriter& json, const Schema& schema, const ClassTree& grown, const ClassSteps& steps,
                 Criterion criterion) {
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

}  // namespace id3
