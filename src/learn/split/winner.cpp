#include "learn/split/winner.hpp"

namespace id3 {
namespace {

const Candidate* best_by_gain_ratio(std::span<const Candidate> candidates, const AverageGain& average,
                                    ScaledImpurity tolerance) {
    const Candidate* best = nullptr;
    for (const Candidate& candidate : candidates) {
        if (!average.is_reached_by(candidate.score)) continue;
        if (best == nullptr || has_higher_ratio(candidate.score, best->score, tolerance)) best = &candidate;
    }
    return best;
}

}  // namespace

// Both parts of each ratio may be out by the tolerance, and no ratio is above 1.
bool has_higher_ratio(const Score& score, const Score& than, ScaledImpurity tolerance) {
    return Int128{score.gain - tolerance} * than.split_info >
           Int128{than.gain + tolerance} * score.split_info;
}

AverageGain::AverageGain(std::span<const Candidate> candidates, ScaledImpurity tolerance)
    : tolerance_(tolerance) {
    for (const Candidate& candidate : candidates) {
        if (!counts(candidate)) continue;
        sum_ += candidate.score.gain;
        ++count_;
    }
}

const Candidate* winner_of(std::span<const Candidate> candidates, const GrowOptions& options,
                           ScaledImpurity tolerance) {
    const Candidate* best = nullptr;
    for (const Candidate& candidate : candidates) {
        if (best == nullptr || candidate.score.beats(best->score, tolerance)) best = &candidate;
    }
    if (best == nullptr || (options.stops_at_a_loss && best->score.gain < -tolerance)) return nullptr;
    if (options.criterion != Criterion::gain_ratio) return best;
    const AverageGain average(candidates, tolerance);
    return average.is_positive() ? best_by_gain_ratio(candidates, average, tolerance) : best;
}

}  // namespace id3
