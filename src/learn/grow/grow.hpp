// Grows a tree with the kind of leaves that the options ask for.
#pragma once

#include <algorithm>
#include <variant>
#include <vector>

#include "learn/grow_options.hpp"
#include "learn/split/features.hpp"
#include "model/answers.hpp"
#include "model/class_counts.hpp"
#include "model/condition.hpp"
#include "model/spread.hpp"
#include "text/feedback.hpp"
#include "text/wide_numbers.hpp"

namespace id3 {

// How the split search saw the classes: weighted by their costs, or merged into one class and the rest.
struct ClassView {
    std::vector<double> class_weights{};   // by class: the factor on its weight; empty for none
    std::optional<ClassId> one_vs_rest{};  // the class set against all the others

    [[nodiscard]] bool matters(ClassId label) const {
        return class_weights.empty() || class_weights[label] > 0;
    }

    [[nodiscard]] std::vector<ClassCount> of(ClassCounts counts) const {
        std::vector<ClassCount> seen(counts.begin(), counts.end());
        for (ClassCount& count : seen) {
            if (!class_weights.empty()) count.weight *= class_weights[count.label];
            if (one_vs_rest) count.label = count.label == one_vs_rest ? 1 : 0;
        }
        std::erase_if(seen, [](const ClassCount& count) { return count.weight == 0; });
        return merged(seen);
    }
};

// Whether a split could be chosen, and if not, why.
enum class Eligibility {
    eligible,
    last_resort,
    below_average,           // under gain ratio only
    threshold_without_gain,  // under gain ratio only: the penalties leave it no gain
};

// The thresholds that one column offered.
template <typename Branch>
struct Thresholds {
    struct Tried {
        double threshold = 0;
        std::vector<Branch> branches{};
        WideFloat gain = 0;     // before the penalty, in the unit of its trial
        WideFloat penalty = 0;  // for the branch of the missing values
    };

    std::vector<Tried> listed{};  // ascending
    std::size_t count = 0;        // listed or not

    [[nodiscard]] bool is_cut_short() const { return listed.size() < count; }
};

// One column's best split. The figures are for one row, in the criterion's own unit.
struct Trial {
    Split split{};
    std::vector<std::vector<ClassCount>> branches{};
    double gain = 0;  // before the MDL penalties
    double missing_penalty = 0;
    double choice_penalty = 0;
    double split_info = 0;
    std::optional<double> average_gain{};  // of the node's columns, if gain ratio chose among them
    Eligibility eligibility = Eligibility::eligible;
    Thresholds<std::vector<ClassCount>> thresholds{};

    [[nodiscard]] double penalty() const { return missing_penalty + choice_penalty; }
};

// One for each column that separates the node's rows.
using Trials = std::vector<Trial>;

struct ClassSteps {
    ClassView view{};
    std::vector<Trials> by_node{};  // empty unless steps were asked for
};

// The same for a numeric target.
struct NumberTrial {
    Split split{};
    std::vector<Spread> branches{};
    WideFloat fall = 0;  // in the node's squared error, before the penalty
    WideFloat penalty = 0;
    bool is_last_resort = false;
    Thresholds<Spread> thresholds{};
};

struct NumberStep {
    Spread spread{};
    bool is_exact = false;  // its mean or its line leaves no error
    std::vector<NumberTrial> trials{};
};

using NumberSteps = std::vector<NumberStep>;  // by node; empty unless steps were asked for

inline bool leaves_out_thresholds(const std::variant<ClassSteps, NumberSteps>& steps) {
    const auto in_any = [](const auto& trials) {
        return std::ranges::any_of(trials, [](const auto& trial) { return trial.thresholds.is_cut_short(); });
    };
    if (const auto* classes = std::get_if<ClassSteps>(&steps))
        return std::ranges::any_of(classes->by_node, in_any);
    return std::ranges::any_of(std::get<NumberSteps>(steps), in_any, &NumberStep::trials);
}

struct GrownTree {
    FittedTree tree;
    std::variant<ClassSteps, NumberSteps> steps;  // of the tree's kind
};

// Reports progress in rows that have reached their leaves.
GrownTree grow_tree(const Features& features, const Selection& rows, const GrowOptions& options,
                    const Objective& objective = {}, const Feedback& feedback = {});

// Computes the answers and the worked solution of a tree whose splits are given, as by a search. Every leaf
// must get some rows. The steps show each column's best split, but the given split for its own column.
GrownTree fit_given_tree(Tree shape, const Features& features, const Selection& rows,
                         const GrowOptions& options, const Objective& objective);

}  // namespace id3
