// The Splitter of a regression tree: the best split is the one with the greatest fall in squared error.
#pragma once

#include "learn/formula/line_fitter.hpp"
#include "learn/grow/grower.hpp"
#include "learn/grow/steps.hpp"
#include "learn/split/number_search.hpp"
#include "model/answer/number_answers.hpp"

namespace id3 {

struct NumberSummary {
    Spread spread{};  // of the target
    NumberAnswer answer{};
    bool is_exact = spread.sd == 0;  // no error is left to split
};

class MeanSplitter {
public:
    using Trials = std::vector<NumberTrial>;

    struct State {
        NumberSummary summary{};
        Line line{};  // only if the options smooth
    };

    // It refers to all three.
    MeanSplitter(const Features& features, const Selection& selection, const GrowOptions& options);

    State root(Rows rows) { return state_of(rows, nullptr); }
    std::optional<Decision<Trials>> choose(const State& state, Rows rows, std::size_t depth);
    std::vector<State> children(const State& parent, std::span<const RowSlice> parts, std::size_t depth);

private:
    State state_of(Rows rows, const Line* parent);
    Spread smooth(Rows rows, const Spread& target);

    const Features& features_;
    const Selection& selection_;
    const GrowOptions& options_;
    NumberSearch search_;
    std::optional<LineFitter> fitter_;
    Buffer<double> smoothed_;  // by row of the table, in sds of the row's node
};

// The target's spread in each branch.
std::vector<Spread> branch_spreads(const Split& split, const Features& features, const Selection& selection,
                                   Rows rows);

}  // namespace id3
