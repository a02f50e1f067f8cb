#include "learn/grow/mean_splitter.hpp"

#include "learn/split/winner.hpp"

namespace id3 {

MeanSplitter::MeanSplitter(const Features& features, const Selection& selection, const GrowOptions& options)
    : NumberSplitter(features, selection, options) {
    if (!options.smooths) return;
    fitter_.emplace(features.data().schema, selection);
    smoothed_.resize(selection.cells().rows);
}

MeanSplitter::State MeanSplitter::state_of(Rows rows, const Line* parent) {
    const Spread spread = spread_of_target(selection(), rows);
    const bool needs_line = fitter_ && options().has_room_to_split(0, spread.amount.rows);
    return {{spread, mean_answer(spread)}, needs_line ? fitter_->fit(rows, spread, parent) : Line{}};
}

// Halfway to the line halves the noise that the search could chase, and still shows it any step or bend.
Spread MeanSplitter::smooth(Rows rows, const Spread& target) {
    for (const RowId row : rows) smoothed_[row] = fitter_.value().towards_line(row, target, 0.5);
    return spread_of(selection(), rows, [&](RowId row) { return smoothed_[row]; });
}

std::optional<Decision<MeanSplitter::Trials>> MeanSplitter::choose(State& state, Rows rows,
                                                                   std::size_t depth) {
    const Spread& target = state.summary.spread;
    if (state.summary.is_exact || !may_split(state.summary, depth)) return std::nullopt;
    const Spread spread = fitter_ ? smooth(rows, target) : target;
    if (spread.sd == 0) return std::nullopt;
    NumberSums sums =
        state.sums ? std::move(*state.sums)
                   : search().state(rows, fitter_ ? smoothed_ : selection().cells().target.numbers, spread);
    const std::vector<Candidate> candidates = search().splits().candidates(sums.of(rows));
    const ScaledImpurity tolerance = sums.tolerance();
    // It can round to 0 where one row has nearly all the weight.
    const ScaledImpurity whole = std::max<ScaledImpurity>(sums.squared_error(), 1);
    if (!fitter_) state.sums = std::move(sums);
    const Candidate* winner = winner_of(candidates, options(), tolerance);
    if (winner == nullptr) return std::nullopt;

    Decision<Trials> decision{winner->split(), {}};
    if (!options().records_steps) return decision;
    const long double unit =
        (fitter_ ? target.squared_error() * spread.sd * spread.sd : target.squared_error()) / whole;
    const auto fall_of = [unit, least = tolerance](const Score& score) {
        return score.gain_before_charges() > least ? unit * score.gain_before_charges() : 0;
    };
    for (const Candidate& candidate : candidates) {
        const Score& score = candidate.score;
        const Split split = candidate.split();
        decision.trials.push_back({split,
                                   branch_spreads(split, rows),
                                   fall_of(score),
                                   unit * (score.missing_charge + score.choice_charge),
                                   score.is_last_resort,
                                   {.count = candidate.cuts.count}});
        for (const TriedCut& cut : candidate.cuts.listed) {
            const Split other = candidate.split_at(cut);
            decision.trials.back().thresholds.listed.push_back({other.threshold, branch_spreads(other, rows),
                                                                fall_of(cut.score),
                                                                unit * cut.score.missing_charge});
        }
    }
    return decision;
}

}  // namespace id3
