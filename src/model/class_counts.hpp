// The rows of each class at a node, and which class is best to answer for them.
#pragma once

#include <algorithm>
#include <id3/rule_options.hpp>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "table/codes.hpp"
#include "table/dataset.hpp"

namespace id3 {

using ClassId = Code;  // a code of the target column

struct ClassCount {
    ClassId label = 0;
    RowCount rows = 0;
    double weight = rows;

    bool operator==(const ClassCount&) const = default;
};

// Only the classes that are present, in ascending order, so that many classes cost a small node nothing.
using ClassCounts = std::span<const ClassCount>;

inline RowCount total_rows(ClassCounts counts) {
    RowCount total = 0;
    for (const ClassCount& count : counts) total += count.rows;
    return total;
}

inline double total_weight(ClassCounts counts) {
    double total = 0;
    for (const ClassCount& count : counts) total += count.weight;
    return total;
}

// With no rows if the class is absent.
inline ClassCount count_of_class(ClassCounts counts, ClassId label) {
    const auto found = std::ranges::lower_bound(counts, label, {}, &ClassCount::label);
    return found != counts.end() && found->label == label ? *found : ClassCount{label};
}

// One count for each class, from any number in any order.
std::vector<ClassCount> merged(ClassCounts counts);

// The class of most weight. A tie goes to the parent's class, and then to the first in sort order.
ClassId majority(ClassCounts counts, std::optional<ClassId> parent_label = std::nullopt);

// What each wrong answer costs, and so which answer is best.
class Costs {
public:
    using Pairs = std::map<std::pair<ClassId, ClassId>, double>;  // by actual class, then predicted

    // `by_class` is the cost of getting a row of each class wrong, and `pairs` are the exceptions.
    explicit Costs(std::vector<double> by_class, Pairs pairs = {});

    // Each class costs the same in all, and a row of average weight costs 1.
    static Costs balanced(ClassCounts counts, std::size_t classes);

    [[nodiscard]] const std::vector<double>& by_class() const { return by_class_; }
    [[nodiscard]] const Pairs& pairs() const { return pairs_; }

    // Those that are not the usual 1 for a mistake and 0 for none.
    [[nodiscard]] std::vector<Cost> listed(std::span<const std::string> classes) const;

    // A class that training never saw costs 1.
    [[nodiscard]] double of(ClassId actual, ClassId predicted) const;

    // What that costs beyond the best answer for the class. A cost that no answer avoids decides nothing.
    [[nodiscard]] double regret(ClassId actual, ClassId predicted) const {
        return of(actual, predicted) - (actual < least_.size() ? least_[actual] : 0);
    }

    // Whether all mistakes cost the same and right answers nothing, so that the costs decide nothing.
    [[nodiscard]] bool are_equal() const { return are_equal_; }

    // By how much a wrong answer for the class costs more than the right one, on average.
    [[nodiscard]] double stake(ClassId actual) const { return stakes_[actual]; }

    // The class of least expected cost, which need not be present. Ties go as in `majority`.
    [[nodiscard]] ClassId cheapest(ClassCounts counts, std::optional<ClassId> parent_label) const;

    bool operator==(const Costs&) const = default;

private:
    [[nodiscard]] double usual(ClassId actual, ClassId predicted) const;

    std::vector<double> by_class_;
    Pairs pairs_;
    std::vector<double> stakes_;
    std::vector<double> least_;
    bool are_equal_ = true;
};

// What a classifier is for, beyond being right most often.
struct Objective {
    std::optional<Costs> costs{};
    std::optional<ClassId> positive{};  // the class whose share ranks the rules

    [[nodiscard]] bool has_unequal_costs() const { return costs && !costs->are_equal(); }

    // A node that has no rows answers as its parent does.
    [[nodiscard]] ClassId decide(ClassCounts counts, std::optional<ClassId> parent_label) const {
        if (counts.empty()) return parent_label.value();
        return costs ? costs->cheapest(counts, parent_label) : majority(counts, parent_label);
    }

    bool operator==(const Objective&) const = default;
};

}  // namespace id3
