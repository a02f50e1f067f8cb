// Which of the columns' candidates splits a node. Gains within `tolerance` of each other are equal.
#pragma once

#include "learn/split/candidate.hpp"

namespace id3 {

bool has_higher_ratio(const Score& score, const Score& than, ScaledImpurity tolerance);

// Gain ratio's guard: a split with little gain can have a high ratio merely by being lopsided.
class AverageGain {
public:
    AverageGain(std::span<const Candidate> candidates, ScaledImpurity tolerance);

    // A column of noise ends below zero once its threshold is charged, and would lower the guard for the
    // rest.
    [[nodiscard]] bool counts(const Candidate& candidate) const {
        return !candidate.score.is_last_resort &&
               (candidate.kind != SplitKind::threshold || candidate.score.gain > tolerance_);
    }

    // A ratio means nothing once the charges have eaten every gain. Otherwise the highest gain is counted and
    // reaches the average, which no candidate that was left out does.
    [[nodiscard]] bool is_positive() const { return sum_ > Int128{tolerance_} * count_; }

    [[nodiscard]] bool is_reached_by(const Score& score) const {
        return Int128{score.gain + tolerance_} * count_ >= sum_;
    }

    [[nodiscard]] ScaledImpurity value() const {
        return count_ == 0 ? 0 : static_cast<ScaledImpurity>(sum_ / count_);
    }

private:
    ScaledImpurity tolerance_;
    Int128 sum_ = 0;
    ScaledImpurity count_ = 0;
};

// Of equals, the leftmost. Null if the node should stay a leaf.
const Candidate* winner_of(std::span<const Candidate> candidates, const GrowOptions& options,
                           ScaledImpurity tolerance);

}  // namespace id3
