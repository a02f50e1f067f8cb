#include "evaluate/class_metrics.hpp"

#include <cmath>

namespace id3 {
namespace {

std::optional<double> share(std::size_t part, std::size_t whole) {
    if (whole == 0) return std::nullopt;
    return static_cast<double>(part) / static_cast<double>(whole);
}

}  // namespace

void Outcomes::record(const ClassAnswers& answers, AnswerId given, bool is_fallback, ClassId actual) {
    ++rows_of_pair_[key(actual, answers.label(given))];
    baseline_correct += actual == answers.label(overall_answer) ? 1 : 0;
    fallbacks += is_fallback ? 1 : 0;
}

std::size_t Outcomes::rows(ClassId actual, ClassId predicted) const {
    const auto found = rows_of_pair_.find(key(actual, predicted));
    return found == rows_of_pair_.end() ? 0 : found->second;
}

std::optional<double> ClassScore::precision() const {
    return share(correct, predicted);
}

std::optional<double> ClassScore::recall() const {
    return share(correct, actual);
}

std::optional<double> ClassScore::f1() const {
    return share(2 * correct, actual + predicted);
}

Interval wilson_interval(std::size_t successes, std::size_t trials) {
    constexpr double z = 1.959963984540054;
    const auto n = static_cast<double>(trials);
    const auto hits = static_cast<double>(successes);
    const double centre = (hits + z * z / 2) / (n + z * z);
    const double radius = z * std::sqrt(hits * (n - hits) / n + z * z / 4) / (n + z * z);
    return {successes == 0 ? 0 : centre - radius, successes == trials ? 1 : centre + radius};
}

ClassMetrics::ClassMetrics(std::vector<std::string> all_labels, Outcomes all_outcomes)
    : labels(std::move(all_labels)), outcomes(std::move(all_outcomes)), classes(labels.size()) {
    outcomes.for_each([&](ClassId actual, ClassId predicted, std::size_t count) {
        rows += count;
        classes[actual].actual += count;
        classes[predicted].predicted += count;
        if (actual != predicted) return;
        correct += count;
        classes[actual].correct += count;
    });
}

}  // namespace id3
