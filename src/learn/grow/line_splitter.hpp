// The Splitter of a tree with a formula in each rule. The search proposes each column's best split of what
// the node's line leaves over, and the one that best suits a line in each branch is chosen.
#pragma once

#include "learn/grow/number_splitter.hpp"

namespace id3 {

class LineSplitter final : public NumberSplitter {
public:
    LineSplitter(const Features& features, const Selection& selection, const GrowOptions& options);

    std::optional<Decision<Trials>> choose(const State& state, Rows rows, std::size_t depth);

private:
    State state_of(Rows rows, const Line* parent) override;
    std::optional<Decision<Trials>> choose_for(const Line& line, Rows rows,
                                               std::span<const double> residuals);

    LineFitter fitter_;
    Buffer<double> formula_residuals_;  // by row of the table
};

}  // namespace id3
