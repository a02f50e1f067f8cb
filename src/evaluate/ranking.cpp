#include "evaluate/ranking.hpp"

#include <algorithm>
#include <cmath>

#include "text/wide_numbers.hpp"

namespace id3 {

RiskGroup training_group(const Answers& answers, AnswerId answer, ClassId positive) {
    const ClassCount positives = count_of_class(answers.counts(answer), positive);
    return {.probability = answers.share(answer, positive),
            .all = {answers.rows(answer), answers.weight(answer)},
            .positives = {positives.rows, positives.weight}};
}

Ranking::Ranking(std::vector<RiskGroup> groups) : groups_(std::move(groups)) {
    std::ranges::stable_sort(groups_, std::greater{}, &RiskGroup::probability);
    for (const RiskGroup& group : groups_) {
        all_ += group.all;
        positives_ += group.positives;
    }
}

PairCount Ranking::pairs() const {
    if (positives_.rows == 0 || positives_.rows == all_.rows) return {};
    WideFloat above = 0;
    WideFloat all_others = 0;
    WideFloat ordered_pairs = 0;
    for (auto group = groups_.begin(); group != groups_.end();) {
        WideFloat positives = 0;
        WideFloat others = 0;
        for (const double tie = group->probability; group != groups_.end() && group->probability == tie;
             ++group) {
            positives += group->positives.weight;
            others += group->all.weight - group->positives.weight;
        }
        ordered_pairs += others * (above + positives / 2);
        above += positives;
        all_others += others;
    }
    return {above * all_others, ordered_pairs};
}

std::map<double, Ranking::Placement> Ranking::placements() const {
    std::map<double, Placement> found;
    const WideFloat all_others = all_.weight - positives_.weight;
    WideFloat positives_above = 0;
    WideFloat others_below = all_others;
    for (const CumulativeGain& step : curve()) {
        const WideFloat positives = step.group.positives.weight;
        const WideFloat others = step.group.all.weight - positives;
        others_below -= others;
        found[step.group.probability] = {{all_others, others_below + others / 2},
                                         {positives_.weight, positives_above + positives / 2}};
        positives_above += positives;
    }
    return found;
}

double Ranking::mean_probability() const {
    double mean = 0;
    for (const RiskGroup& group : groups_) mean += group.probability * (group.all.weight / all_.weight);
    return std::min(mean, 1.0);
}

double Ranking::brier() const {
    double squares = 0;
    for (const auto& [rule, probability, all, positives] : groups_) {
        squares += positives.weight * (1 - probability) * (1 - probability) +
                   (all.weight - positives.weight) * probability * probability;
    }
    return squares / all_.weight;
}

std::vector<CumulativeGain> Ranking::gains() const {
    std::vector<CumulativeGain> gains;
    Amount rows;
    Amount positives;
    for (const RiskGroup& group : groups_) {
        rows += group.all;
        positives += group.positives;
        gains.push_back(
            {group, share_of(rows, all_),
             positives_.rows == 0 ? std::nullopt : std::optional(share_of(positives, positives_))});
    }
    return gains;
}

std::vector<CumulativeGain> Ranking::curve() const {
    std::vector<CumulativeGain> steps;
    for (const CumulativeGain& gain : gains()) {
        const bool is_tie = !steps.empty() && steps.back().group.probability == gain.group.probability;
        if (!is_tie) steps.push_back({{.probability = gain.group.probability}});
        steps.back().group.add(gain.group);
        steps.back().rows = gain.rows;
        steps.back().positives = gain.positives;
    }
    return steps;
}

std::vector<CumulativeGain> Ranking::deciles() const {
    std::vector<CumulativeGain> steps;
    double last_probability = 0;
    double tenths_passed = 0;
    for (const CumulativeGain& gain : gains()) {
        if (gain.group.all.rows == 0) continue;
        // Rows of one probability have no order, and so stay together.
        const bool is_full = !steps.empty() && gain.group.probability < last_probability &&
                             10 * steps.back().rows >= tenths_passed + 1;
        if (is_full) tenths_passed = std::floor(10 * steps.back().rows);
        if (is_full || steps.empty()) steps.emplace_back();
        RiskGroup step = steps.back().group;
        step.add(gain.group);
        step.probability +=
            (gain.group.probability - step.probability) * (gain.group.all.weight / step.all.weight);
        steps.back() = {step, gain.rows, gain.positives};
        last_probability = gain.group.probability;
    }
    return steps;
}

}  // namespace id3
