// What the search computed at one node, kept for the worked solution.
#pragma once

#include <algorithm>
#include <variant>
#include <vector>

#include "model/answer/class_counts.hpp"
#include "model/answer/spread.hpp"
#include "model/shape/split.hpp"

namespace id3 {

// How the search saw the classes, where that is not as they are.
struct ClassView {
    std::vector<double> stakes{};          // by class, what its weight was multiplied by; may be empty
    std::optional<ClassId> singled_out{};  // as in Features

    [[nodiscard]] bool matters(ClassId label) const { return stakes.empty() || stakes[label] > 0; }

    [[nodiscard]] std::vector<ClassCount> of(ClassCounts counts) const {
        std::vector<ClassCount> seen(counts.begin(), counts.end());
        for (ClassCount& count : seen) {
            if (!stakes.empty()) count.weight *= stakes[count.label];
            if (singled_out) count.label = count.label == singled_out ? 1 : 0;
        }
        std::erase_if(seen, [](const ClassCount& count) { return count.weight == 0; });
        return merged(std::move(seen));
    }
};

// Whether a split is in the running.
enum class Standing {
    eligible,
    last_resort,
    below_average,    // under gain ratio only
    spent_threshold,  // likewise: it has no gain after its charges, and so is no part of the average
};

// The thresholds that one column offered.
template <typename Branch>
struct Thresholds {
    struct Tried {
        double threshold = 0;
        std::vector<Branch> branches{};
        long double gain = 0;    // as its trial counts it
        long double charge = 0;  // for where it places the missing values
    };

    std::vector<Tried> listed{};  // ascending
    std::size_t count = 0;        // listed or not

    [[nodiscard]] bool is_cut_short() const { return listed.size() < count; }
};

// One column's best split. The figures are for one row, in the criterion's own unit.
struct Trial {
    Split split{};
    std::vector<std::vector<ClassCount>> branches{};
    double gain = 0;  // before the charges
    double missing_charge = 0;
    double choice_charge = 0;
    double split_info = 0;
    std::optional<double> average_gain{};  // of the node's columns, if their ratios chose among them
    Standing standing = Standing::eligible;
    Thresholds<std::vector<ClassCount>> thresholds{};

    [[nodiscard]] double charge() const { return missing_charge + choice_charge; }
};

// One for each column that separates the node's rows.
using Trials = std::vector<Trial>;

struct ClassSteps {
    ClassView view{};
    std::vector<Trials> by_node{};  // empty unless steps were asked for
};

// The same for a numeric target. Squared errors are long doubles for their range.
struct NumberTrial {
    Split split{};
    std::vector<Spread> branches{};
    long double fall = 0;  // in the squared error of all the node's rows, before the charge
    long double charge = 0;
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

}  // namespace id3
