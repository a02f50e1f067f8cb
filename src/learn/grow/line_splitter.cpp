#include "learn/grow/line_splitter.hpp"

#include "learn/formula/split_trial.hpp"
#include "learn/split/winner.hpp"

namespace id3 {
namespace {

constexpr std::size_t most_proposals = 24;

double rmse_of(const Formula& formula, const Selection& selection, Rows rows, double weight) {
    const Cells& cells = selection.cells();
    long double squares = 0;
    for (const RowId row : rows) {
        const long double error =
            static_cast<long double>(cells.target.numbers[row]) - formula.estimate(cells, row);
        squares += selection.amount_of(row).weight * error * error;
    }
    return static_cast<double>(std::sqrt(squares / weight));
}

// A wide table has too many to try lines on. Those that are kept stay in order.
std::vector<Candidate> most_promising(std::vector<Candidate> proposals) {
    if (proposals.size() <= most_proposals) return proposals;
    std::ranges::stable_sort(proposals, std::greater{},
                             [](const Candidate& each) { return each.score.gain; });
    proposals.resize(most_proposals);
    std::ranges::sort(proposals, {}, &Candidate::column);
    return proposals;
}

// A sample can miss a gain that all the rows make plain. This is the proposal that gains most on them, with
// its place, if its two means alone pay for it by the Bayesian information criterion.
std::optional<std::pair<std::size_t, TriedSplit>> sure_split(std::span<const Candidate> proposals,
                                                             const NumberSums& sums, const Line& line) {
    const Candidate* winner = winner_of(proposals, {}, sums.tolerance());
    if (winner == nullptr) return std::nullopt;
    const auto rows = static_cast<double>(line.residuals.amount.rows);
    const std::size_t numbers = 3 + winner->values.size();  // the column, the cut and a mean
    const double fall = static_cast<double>(winner->score.gain) / static_cast<double>(sums.squared_error()) -
                        static_cast<double>(numbers) * std::log(rows) / rows;
    if (fall <= 0) return std::nullopt;
    return {{static_cast<std::size_t>(winner - proposals.data()), {winner->split(), fall}}};
}

}  // namespace

LineSplitter::LineSplitter(const Features& features, const Selection& selection, const GrowOptions& options)
    : NumberSplitter(features, selection, options),
      fitter_(features.data().schema, selection),
      formula_residuals_(selection.cells().rows) {}

LineSplitter::State LineSplitter::state_of(Rows rows, const Line* parent) {
    const Spread spread = spread_of_target(selection(), rows);
    Line line = fitter_.fit(rows, spread, parent);
    NumberAnswer answer = mean_answer(spread);
    answer.formula = line.formula;
    if (!line.formula.summands.empty())
        answer.rmse = steadied(rmse_of(line.formula, selection(), rows, spread.amount.weight));
    const bool is_exact = line.is_exact && !fitter_.falls_short(line, answer.rmse);
    return {{spread, std::move(answer), is_exact}, std::move(line)};
}

std::optional<Decision<LineSplitter::Trials>> LineSplitter::choose(const State& state, Rows rows,
                                                                   std::size_t depth) {
    const Line& line = state.line;
    if (!may_split(state.summary, depth)) return std::nullopt;
    // Splits must then do the work of the terms that the formula had no room for.
    if (fitter_.falls_short(line, state.summary.answer.rmse))
        return choose_for(fitter_.formula_as_line(line, rows, formula_residuals_), rows, formula_residuals_);
    return line.is_exact ? std::nullopt : choose_for(line, rows, fitter_.residuals());
}

std::optional<Decision<LineSplitter::Trials>> LineSplitter::choose_for(const Line& line, Rows rows,
                                                                       std::span<const double> residuals) {
    if (line.residuals.sd == 0) return std::nullopt;
    const NumberSums sums = search().state(rows, residuals, line.residuals);
    const std::vector<Candidate> proposals =
        most_promising(search().splits().exact_candidates(sums.of(rows)));
    const SplitTrial trial(features(), selection(), rows, line, residuals, options().min_rows);
    std::vector<TriedSplit> tried(proposals.size());
    std::ranges::transform(proposals, tried.begin(),
                           [&](const Candidate& proposal) { return trial.roughly(proposal.split()); });
    TriedSplit* best = nullptr;
    for (TriedSplit& each : tried) {
        if (best == nullptr || each.fall > best->fall + TriedSplit::tie) best = &each;
    }
    if (best != nullptr && best->fall > TriedSplit::tie) {
        best->split = trial.closely(best->split);
    } else if (const auto sure = trial.is_on_a_sample() ? sure_split(proposals, sums, line) : std::nullopt) {
        best = &(tried[sure->first] = sure->second);
    } else {
        return std::nullopt;
    }

    Decision<Trials> decision{best->split, {}};
    if (!options().records_steps) return decision;
    const long double squared_error = fitter_.squared_error(line);
    for (const auto& [split, fall] : tried) {
        decision.trials.push_back({split, branch_spreads(split, rows), squared_error * fall});
    }
    return decision;
}

}  // namespace id3
