#include "learn/prune/mistakes.hpp"

#include <cmath>

namespace id3 {
namespace {

double extra_errors(const ClassAnswers& answers, AnswerId given) {
    const RowCount errors = answers.rows(given) - answers.correct(given);
    return errors == answers.rows(given) ? 0 : pessimistic_errors(errors, answers.rows(given)) - errors;
}

}  // namespace

double pessimistic_errors(RowCount errors, RowCount rows) {
    constexpr double confidence = 0.25;
    constexpr double z = 0.6744897501960817;  // a standard normal exceeds it with that chance
    const double n = rows;
    if (errors == 0) return n * (1 - std::pow(confidence, 1 / n));
    // Wilson's bound, with half an error added for continuity.
    const double wrong = errors + 0.5;
    return n * (wrong + z * z / 2 + z * std::sqrt(wrong * (1 - wrong / n) + z * z / 4)) / (n + z * z);
}

// Enough to matter, or to rise above noise.
double Mistakes::worth_of_doubling(double least, std::size_t rows) const {
    constexpr double share_that_matters = 0.0075;
    return std::min(share_that_matters * static_cast<double>(rows), std::sqrt(least));
}

double Mistakes::margin(const ClassAnswers& answers, AnswerId given) const {
    return extra_errors(answers, given);
}

CostOfMistakes::CostOfMistakes(Costs costs, const Selection& rows)
    : ClassLoss(rows), costs_(std::move(costs)), mistakes_(costs_.by_class().size()) {
    const std::vector<ClassCount> counts = count_classes(rows, rows.rows());
    const double all = total_weight(counts);
    double mean_stake = 0;
    for (const auto& [label, class_rows, weight] : counts) {
        mean_stake += weight / all * costs_.stake(label);
        unavoidable_ += weight / all * (costs_.of(label, label) - costs_.regret(label, label));
    }
    if (mean_stake > 0) unit_ = mean_stake;
    for (ClassId answer = 0; answer < mistakes_.size(); ++answer) {
        double others = 0;
        for (const ClassCount& count : counts) {
            if (count.label == answer) continue;
            others += count.weight / all;
            mistakes_[answer] += count.weight / all * costs_.regret(count.label, answer);
        }
        if (others > 0) mistakes_[answer] /= others;
    }
}

double CostOfMistakes::least_stake() const {
    double least = unit_;
    for (ClassId label = 0; label < mistakes_.size(); ++label) {
        if (costs_.stake(label) > 0) least = std::min(least, costs_.stake(label));
    }
    return least / unit_;
}

double CostOfMistakes::margin(const ClassAnswers& answers, AnswerId given) const {
    return extra_errors(answers, given) * mistakes_[answers.label(given)] / unit_;
}

}  // namespace id3
