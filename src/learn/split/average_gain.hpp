// Gain ratio's guard: a split with little gain can have a high ratio merely by being lopsided.
#pragma once

#include "learn/split/column_search.hpp"

namespace id3 {

__extension__ using Int128 = __int128;

class AverageGain {
public:
    explicit AverageGain(std::span<const Candidate> candidates) {
        for (const Candidate& candidate : candidates) {
            if (!counts(candidate)) continue;
            sum_ += candidate.score.gain;
            ++count_;
        }
    }

    // A column of noise ends below zero once its threshold is charged, and would lower the guard for the
    // rest.
    [[nodiscard]] static bool counts(const Candidate& candidate) {
        return !candidate.score.is_last_resort &&
               (candidate.kind != SplitKind::threshold || candidate.score.gain > 0);
    }

    // A ratio means nothing once the charges have eaten every gain. Otherwise the highest gain is counted and
    // reaches the average, which no candidate that was left out does.
    [[nodiscard]] bool is_positive() const { return sum_ > 0; }

    [[nodiscard]] bool is_reached_by(const Score& score) const { return Int128{score.gain} * count_ >= sum_; }

    [[nodiscard]] ScaledImpurity value() const {
        return count_ == 0 ? 0 : static_cast<ScaledImpurity>(sum_ / count_);
    }

private:
    Int128 sum_ = 0;
    ScaledImpurity count_ = 0;
};

}  // namespace id3
