#include "learn/grow/mean_splitter.hpp"

#include "learn/split/winner.hpp"

namespace id3 {

MeanSplitter::MeanSplitter(const Features& features, const Selection& selection, const GrowOptions& options)
    : features_(features), selection_(selection), options_(options), search_(features, selection, options) {
    if (!options.smooths) return;
    fitter_.emplace(features.data().schema, selection);
    smoothed_.resize(selection.cells().rows);
}

MeanSplitter::State MeanSplitter::state_of(Rows rows, const Line* parent) {
    const Spread spread = spread_of_target(selection_, rows);
    const bool needs_line = fitter_ && options_.has_room_to_split(0, spread.amount.rows);
    return {{spread, mean_answer(spread)}, needs_line ? fitter_->fit(rows, spread, parent) : Line{}};
}

// Halfway to the line halves the noise that the search could chase, and still shows it any step or bend.
Spread MeanSplitter::smooth(Rows rows, const Spread& target) {
    for (const RowId row : rows) smoothed_[row] = fitter_.value().towards_line(row, target, 0.5);
    return spread_of(selection_, rows, [&](RowId row) { return smoothed_[row]; });
}

std::optional<Decision<MeanSplitter::Trials>> MeanSplitter::choose(const State& state, Rows rows,
                                                                   std::size_t depth) {
    const Spread& target = state.summary.spread;
    if (state.summary.is_exact || !options_.has_room_to_split(depth, target.amount.rows)) return std::nullopt;
    const Spread spread = fitter_ ? smooth(rows, target) : target;
    if (spread.sd == 0) return std::nullopt;
    const auto [candidates, tolerance] =
        search_.candidates(rows, fitter_ ? smoothed_ : selection_.cells().target.numbers, spread);
    const Candidate* winner = winner_of(candidates, options_, tolerance);
    if (winner == nullptr) return std::nullopt;

    Decision<Trials> decision{winner->split(), {}};
    if (!options_.records_steps) return decision;
    const long double unit =
        (fitter_ ? target.squared_error() * spread.sd * spread.sd : target.squared_error()) / Moments::whole;
    for (const Candidate& candidate : candidates) {
        const Score& score = candidate.score;
        const Split split = candidate.split();
        const ScaledImpurity fall = score.gain_before_charges();
        decision.trials.push_back(
            {split, branch_spreads(split, features_, selection_, rows), fall > tolerance ? unit * fall : 0,
             unit * (score.missing_charge + score.threshold_charge), score.is_last_resort});
    }
    return decision;
}

std::vector<MeanSplitter::State> MeanSplitter::children(const State& parent, std::span<const RowSlice> parts,
                                                        std::size_t /*depth*/) {
    std::vector<State> states(parts.size());
    std::ranges::transform(parts, states.begin(),
                           [&](const RowSlice& part) { return state_of(part.rows, &parent.line); });
    return states;
}

std::vector<Spread> branch_spreads(const Split& split, const Features& features, const Selection& selection,
                                   Rows rows) {
    std::vector<Spread> spreads;
    for_each_branch(split, features, rows,
                    [&](Rows branch) { spreads.push_back(spread_of_target(selection, branch)); });
    return spreads;
}

}  // namespace id3
