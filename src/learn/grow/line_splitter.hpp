// The Splitter of a tree with a formula in each rule. The search proposes each column's best split of what
// the node's line leaves over, and the one that best suits a line in each branch is chosen.
#pragma once

#include "learn/formula/line_fitter.hpp"
#include "learn/grow/mean_splitter.hpp"

namespace id3 {

class LineSplitter {
public:
    using Trials = std::vector<NumberTrial>;

    struct State {
        NumberSummary summary{};
        Line line{};
    };

    // It refers to all three.
    LineSplitter(const Features& features, const Selection& selection, const GrowOptions& options);

    State root(Rows rows) { return state_of(rows, nullptr); }
    std::optional<Decision<Trials>> choose(const State& state, Rows rows, std::size_t depth);
    std::vector<State> children(const State& parent, std::span<const RowSlice> parts, std::size_t depth);

private:
    State state_of(Rows rows, const Line* parent);
    std::optional<Decision<Trials>> choose_for(const Line& line, Rows rows,
                                               std::span<const double> residuals);

    const Features& features_;
    const Selection& selection_;
    const GrowOptions& options_;
    NumberSearch search_;
    LineFitter fitter_;
    Buffer<double> formula_residuals_;  // by row of the table
};

}  // namespace id3
