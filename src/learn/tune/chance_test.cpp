#include "learn/tune/chance_test.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "model/spread.hpp"

namespace id3 {
namespace {

// The answer's chance of the actual class over the overall answer's, less 1.
double score_of_class(const Answers& answers, AnswerId given, ClassId actual) {
    const auto chance_at = [&](AnswerId answer) {
        if (!answers.positive() || actual == answers.positive()) return answers.share(answer, actual);
        return 1 - answers.rate(answer);
    };
    const double overall = chance_at(overall_answer);
    return overall > 0 ? chance_at(given) / overall - 1 : 0;
}

}  // namespace

void ChanceTest::add_fold(const Selection& held_out, std::span<const AnswerId> given,
                          const Answers& answers) {
    const Cells& cells = held_out.cells();
    has_classes_ = answers.has_classes();
    std::map<GroupKey, Row> groups;
    for (std::size_t i = 0; const RowId row : held_out.rows()) {
        const AnswerId answer = given[i++];
        Row own{held_out.scaled_weight(row), held_out.copies_of(row)};
        if (has_classes_) {
            own.score = score_of_class(answers, answer, cells.target.codes[row]);
        } else if (const double rmse = answers.number(overall_answer).rmse; rmse > 0) {
            const Spread errors{.mean = answers.formula(overall_answer).estimate(cells, row), .sd = rmse};
            own.distance = errors.standardised(answers.formula(answer).estimate(cells, row));
            own.score = own.distance * errors.standardised(cells.target.numbers[row]);
        }
        rows_.push_back(own);
        if (cells.group_of(row) == no_group) {
            clusters_.push_back(own);
            continue;
        }
        Row& group = groups[cells.group_of(row)];
        group.weight += own.weight;
        group.score += (own.score - group.score) * own.weight / group.weight;
    }
    for (const auto& [key, group] : groups) clusters_.push_back(group);
}

bool ChanceTest::is_significant() const {
    if (rows_.empty()) return false;
    // A ratio of e^6, or 400 to 1, lets about one table of noise in a hundred pass. The usual limits would be
    // too low, since the folds share their training rows and also chose the model.
    constexpr double least_log_ratio = 6;
    const double to_beat = least_log_ratio * design_effect();
    constexpr std::array shrinkages{0.95, 0.7, 0.5, 0.35, 0.25, 0.15, 0.1, 0.05};
    return std::ranges::any_of(shrinkages, [&](double kept) { return log_likelihood_ratio(kept) > to_beat; });
}

// Of answers that keep this share of their distance from the overall one. A number has normal errors.
double ChanceTest::log_likelihood_ratio(double kept) const {
    double ratio = 0;
    for (const Row& row : rows_) {
        const double distance = kept * row.distance;
        ratio += row.weight *
                 (has_classes_ ? std::log1p(kept * row.score) : kept * row.score - distance * distance / 2);
    }
    return ratio;
}

// The Rao-Scott correction: how many times groups and unequal weights multiply the variance of the total
// score.
double ChanceTest::design_effect() const {
    double weight = 0;
    double total = 0;
    for (const Row& row : rows_) {
        weight += row.weight;
        total += row.weight * row.score;
    }
    const auto squared_excess = [mean = total / weight](const Row& row) {
        return (row.score - mean) * (row.score - mean);
    };
    double if_independent = 0;
    for (const Row& row : rows_) if_independent += row.weight * squared_excess(row);
    double variance = 0;
    for (const Row& cluster : clusters_)
        variance += cluster.weight * cluster.weight / cluster.copies * squared_excess(cluster);
    return variance > if_independent && if_independent > 0 ? variance / if_independent : 1;
}

}  // namespace id3
