#include "evaluate/class_metrics.hpp"

#include <algorithm>
#include <cmath>

namespace id3 {
namespace {

std::optional<double> share(Amount part, Amount whole) {
    if (whole.rows == 0) return std::nullopt;
    return share_of(part, whole);
}

CostScore cost_of(const Confusion& confusion, const Costs& costs, ClassId single_answer, Amount all) {
    const double mean_weight = all.weight / static_cast<double>(all.rows);
    CostScore score;
    for (const auto& [actual, predicted, amount] : confusion.cells()) {
        score.model += amount.weight / mean_weight * costs.of(actual, predicted);
        score.baseline += amount.weight / mean_weight * costs.of(actual, single_answer);
    }
    return score;
}

// Wilson's 95% interval for a share.
Interval wilson_interval(double share, double trials) {
    constexpr double z = 1.959963984540054;
    const double hits = share * trials;
    const double centre = (hits + z * z / 2) / (trials + z * z);
    const double radius = z * std::sqrt(hits * (1 - share) + z * z / 4) / (trials + z * z);
    return {share == 0 ? 0 : std::max(centre - radius, std::nextafter(0.0, 1.0)),
            share == 1 ? 1 : std::min(centre + radius, std::nextafter(1.0, 0.0))};
}

}  // namespace

std::optional<double> ClassScore::precision() const {
    return share(correct, predicted);
}

std::optional<double> ClassScore::recall() const {
    return share(correct, actual);
}

std::optional<double> ClassScore::f1() const {
    return share({2 * correct.rows, correct.weight},
                 {actual.rows + predicted.rows, actual.weight / 2 + predicted.weight / 2});
}

ClassMetrics::ClassMetrics(Setting setting, Outcomes all_outcomes)
    : labels(std::move(setting.labels)),
      positive(setting.aim.positive),
      is_weighted(setting.is_weighted),
      outcomes(std::move(all_outcomes)),
      classes(labels.size()) {
    for (const auto& [actual, predicted, amount] : outcomes.confusion.cells()) {
        all += amount;
        classes[actual].actual += amount;
        classes[predicted].predicted += amount;
        if (actual != predicted) continue;
        correct += amount;
        classes[actual].correct += amount;
    }
    for (const RuleOutcome& outcome : outcomes.by_rule)
        fallbacks += outcome.group.rule ? 0 : outcome.group.all.rows;
    if (positive) ranking = outcomes.ranking();
    if (setting.aim.costs) cost = cost_of(outcomes.confusion, *setting.aim.costs, setting.single_answer, all);
}

std::optional<double> ClassMetrics::lift(const RiskGroup& group) const {
    const Amount positives = classes[positive.value()].actual;
    const std::optional<double> rate = group.rate();
    return rate && positives.rows > 0 ? std::optional(*rate / share_of(positives, all)) : std::nullopt;
}

Interval ClassMetrics::interval() const {
    const long double weight = all.weight;
    return wilson_interval(accuracy(), static_cast<double>(weight * weight / outcomes.squared_weights));
}

}  // namespace id3
