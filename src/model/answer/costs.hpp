// What each wrong answer costs, and so which answer is best.
#pragma once

#include <id3/rule_options.hpp>
#include <map>

#include "model/answer/class_counts.hpp"

namespace id3 {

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

}  // namespace id3
