#include "model/class_counts.hpp"

#include <fmt/format.h>

#include <cmath>

#include "table/limits.hpp"
#include "text/number.hpp"
#include "text/wide_numbers.hpp"

namespace id3 {

std::vector<ClassCount> merged(ClassCounts counts) {
    struct Total {
        ClassId label = 0;
        RowCount rows = 0;
        WideFloat weight = 0;  // so that ten rows of 0.1 weigh 1
    };
    std::vector<Total> totals;
    for (const ClassCount& count : counts) {
        auto total = std::ranges::lower_bound(totals, count.label, {}, &Total::label);
        if (total == totals.end() || total->label != count.label) total = totals.insert(total, {count.label});
        total->rows += count.rows;
        total->weight += count.weight;
    }
    std::vector<ClassCount> sums(totals.size());
    std::ranges::transform(totals, sums.begin(), [](const Total& total) {
        return ClassCount{total.label, total.rows, static_cast<double>(total.weight)};
    });
    return sums;
}

ClassId majority(ClassCounts counts, std::optional<ClassId> parent_label) {
    // Weights that are equal on paper can round apart. One row in a billion is far more than this.
    constexpr double rounding = 1e-12;
    const double most = std::ranges::max(counts, {}, &ClassCount::weight).weight;
    const auto ties = [&](const ClassCount& count) {
        return count.weight >= most - rounding * std::abs(most);
    };
    const auto parents = std::ranges::find(counts, parent_label, &ClassCount::label);
    return (parents != counts.end() && ties(*parents) ? parents : std::ranges::find_if(counts, ties))->label;
}

Costs::Costs(std::vector<double> by_class, Pairs pairs)
    : by_class_(std::move(by_class)), pairs_(std::move(pairs)), stakes_(by_class_), least_(by_class_.size()) {
    for (ClassId label = 0; label < least_.size(); ++label) least_[label] = of(label, label);
    const std::size_t others = by_class_.size() - 1;
    if (others == 0) return;
    const double first_mistake = of(0, 1);
    std::vector<std::size_t> listed_mistakes(by_class_.size());
    for (const auto& [pair, cost] : pairs_) {
        const auto [actual, predicted] = pair;
        const bool is_right = actual == predicted;
        stakes_[actual] += is_right ? -cost : (cost - by_class_[actual]) / static_cast<double>(others);
        least_[actual] = std::min(least_[actual], cost);
        listed_mistakes[actual] += is_right ? 0 : 1;
        are_equal_ = are_equal_ && cost == (is_right ? 0 : first_mistake);
    }
    for (ClassId label = 0; label <= others; ++label) {
        stakes_[label] = std::max(stakes_[label], 0.0);
        if (listed_mistakes[label] < others) least_[label] = std::min(least_[label], by_class_[label]);
        are_equal_ = are_equal_ && (listed_mistakes[label] == others || by_class_[label] == first_mistake);
    }
}

Costs Costs::balanced(ClassCounts counts, std::size_t classes) {
    const double even_share = total_weight(counts) / static_cast<double>(counts.size());
    std::vector<double> by_class(classes, 1);
    for (const ClassCount& count : counts) {
        // In twelve digits, so that the unit of the weights does not show.
        by_class[count.label] =
            parse_number(fmt::format("{:.11e}", even_share / count.weight)).value_or(limits::cost);
    }
    return Costs(std::move(by_class));
}

double Costs::usual(ClassId actual, ClassId predicted) const {
    if (actual == predicted) return 0;
    return actual < by_class_.size() ? by_class_[actual] : 1;
}

std::vector<Cost> Costs::listed(std::span<const std::string> classes) const {
    std::vector<Cost> costs;
    for (ClassId label = 0; label < classes.size(); ++label) {
        if (by_class_[label] != 1) costs.push_back({classes[label], std::nullopt, by_class_[label]});
    }
    for (const auto& [pair, cost] : pairs_)
        costs.push_back({classes[pair.first], classes[pair.second], cost});
    return costs;
}

double Costs::of(ClassId actual, ClassId predicted) const {
    const auto listed = pairs_.find({actual, predicted});
    return listed == pairs_.end() ? usual(actual, predicted) : listed->second;
}

ClassId Costs::cheapest(ClassCounts counts, std::optional<ClassId> parent_label) const {
    if (are_equal_) return majority(counts, parent_label);
    // What each answer saves, against one that is wrong for every row at the usual cost.
    std::vector<ClassCount> savings;
    const double all = total_weight(counts);
    for (const ClassCount& count : counts) {
        const double share = count.weight / all;
        savings.push_back({count.label, 0, share * by_class_[count.label]});
        for (auto listed = pairs_.lower_bound({count.label, 0});
             listed != pairs_.end() && listed->first.first == count.label; ++listed) {
            const ClassId predicted = listed->first.second;
            savings.push_back({predicted, 0, share * (usual(count.label, predicted) - listed->second)});
        }
    }
    if (pairs_.empty()) return majority(savings, parent_label);

    savings = merged(savings);
    // The classes that are left all save nothing, so the first stands for them.
    ClassId idle = 0;
    while (idle < savings.size() && savings[idle].label == idle) ++idle;
    if (idle < by_class_.size()) savings.insert(savings.begin() + idle, {idle, 0, 0});
    return majority(savings, parent_label);
}

}  // namespace id3
