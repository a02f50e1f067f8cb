// The best split that each column offers at a node, with its score, and C4.5's gain ratio among them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "learn/grow_options.hpp"
#include "model/condition.hpp"
#include "table/dataset.hpp"
#include "text/number.hpp"
#include "text/wide_numbers.hpp"

namespace id3 {

// The entropy, gini or variance of some rows, times their number or weight, as a fixed-point integer.
using ScaledImpurity = std::int64_t;

struct Score {
    ScaledImpurity gain = 0;             // after both MDL penalties
    ScaledImpurity missing_penalty = 0;  // for sending the missing cells elsewhere than the largest branch
    ScaledImpurity choice_penalty = 0;   // for choosing the threshold or the group
    ScaledImpurity split_info = 0;       // the entropy of the branch sizes, which gain ratio divides by
    std::optional<BranchId> missing_branch{};
    bool is_last_resort = false;  // it moves the missing cells, and gains no more than the penalty for that

    [[nodiscard]] ScaledImpurity gain_before_penalties() const {
        return std::max<ScaledImpurity>(gain + missing_penalty + choice_penalty, 0);
    }

    // A last resort loses to any other split. Gains within `tolerance` are a tie.
    [[nodiscard]] bool beats(const Score& other, ScaledImpurity tolerance) const {
        return is_last_resort == other.is_last_resort ? gain > other.gain + tolerance : other.is_last_resort;
    }
};

// A cut between two neighbouring numbers, for the worked solution.
struct TriedCut {
    double low = 0;
    double high = 0;
    Score score{};
};

// The worked solution lists all of a column's cuts up to this many, which fill about a page.
constexpr std::size_t max_cuts_in_full = 50;

struct TriedCuts {
    std::vector<TriedCut> listed{};  // ascending
    std::size_t count = 0;           // listed or not
};

// A search over bins knows a column's best gain only within bounds. The candidate's score is the lower
// bound, and these say how far above it the true gain may be.
struct GainBounds {
    bool has_no_cut = false;           // only the edges of bins were tried, so there is no threshold yet
    ScaledImpurity cut_slack = 0;      // how much more a cut inside a bin may gain
    ScaledImpurity penalty_slack = 0;  // how much lower the penalty may be, since some numbers may repeat
    RowCount max_distinct = 0;         // the count of distinct numbers that the penalty assumes

    [[nodiscard]] ScaledImpurity width() const { return cut_slack + penalty_slack; }
};

struct Candidate {
    ColumnId column = 0;
    SplitKind kind = SplitKind::value;
    Score score{};
    std::vector<Code> values{};
    double low = 0;  // the numbers on either side of a cut
    double high = 0;
    TriedCuts cuts{};  // empty unless steps are recorded
    GainBounds bounds{};
    bool is_cross_fitted = false;  // its choice_penalty is then the optimism of its training gain

    [[nodiscard]] bool is_exact() const { return !bounds.has_no_cut && bounds.penalty_slack == 0; }
    [[nodiscard]] ScaledImpurity max_gain() const { return score.gain + bounds.width(); }
};

struct Candidates {
    std::vector<Candidate> list{};  // one for each column that separates the rows, from left to right
    ScaledImpurity tolerance = 0;   // gains this close are a tie
    bool must_split = false;        // they are of the column that is to come first, whatever it gains
};

// C4.5 compares the ratios only of splits with at least the average gain, since a split that gains little
// can have a high ratio merely by being lopsided.
class AverageGain {
public:
    explicit AverageGain(const Candidates& candidates) : tolerance_(candidates.tolerance) {
        for (const Candidate& candidate : candidates.list) {
            if (!counts(candidate)) continue;
            sum_ += candidate.score.gain;
            ++count_;
        }
    }

    // The penalty takes a numeric column of noise below zero, where it would lower the average for the rest.
    [[nodiscard]] bool counts(const Candidate& candidate) const {
        return !candidate.score.is_last_resort &&
               (candidate.kind != SplitKind::threshold || candidate.score.gain > tolerance_);
    }

    // If so, the highest gain reaches the average, and no candidate that was left out of it does.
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

// Both parts of each ratio may be out by the tolerance, and no ratio is above 1.
inline bool has_higher_ratio(const Score& score, const Score& than, ScaledImpurity tolerance) {
    return Int128{score.gain - tolerance} * than.split_info >
           Int128{than.gain + tolerance} * score.split_info;
}

// The leftmost with the highest ratio. Null if no gain is left after the penalties, when ratios mean nothing.
inline const Candidate* best_gain_ratio(const Candidates& candidates) {
    const AverageGain average(candidates);
    if (!average.is_positive()) return nullptr;
    const Candidate* best = nullptr;
    for (const Candidate& candidate : candidates.list) {
        if (!average.is_reached_by(candidate.score)) continue;
        if (best == nullptr || has_higher_ratio(candidate.score, best->score, candidates.tolerance))
            best = &candidate;
    }
    return best;
}

}  // namespace id3
