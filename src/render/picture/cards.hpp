// What a model's picture says of each answer. Bars and colours show the classes, the rate of the positive
// class, or where a mean lies among those of the rules.
#pragma once

#include "model/rule_set.hpp"
#include "render/picture/picture.hpp"

namespace id3 {

// Where a mean lies among those of some rules, which decides its colour and its bar.
class MeanLevels {
public:
    MeanLevels(const Answers& answers, std::span<const AnswerId> rules) {
        for (const AnswerId rule : rules) means_.include(answers.number(rule).mean);
    }

    [[nodiscard]] Extent means() const { return means_; }

    // From 0 for the lowest rule's to 1 for the highest's.
    [[nodiscard]] double of(double mean) const {
        const double half_range = means_.most / 2 - means_.least / 2;
        return half_range > 0 ? std::clamp((mean / 2 - means_.least / 2) / half_range, 0.0, 1.0) : 0.5;
    }

    // Never quite 0, so that the lowest mean shows its colour.
    [[nodiscard]] double bar_of(double mean) const { return std::lerp(0.04, 1.0, of(mean)); }

private:
    Extent means_;
};

// A node at `max_depth` stands for all that lies below it.
Picture picture_of(const RuleSet& model, std::optional<std::size_t> max_depth);

}  // namespace id3
