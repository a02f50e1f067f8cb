// The Splitter of a regression tree: the best split is the one with the greatest fall in squared error.
#pragma once

#include "learn/grow/number_splitter.hpp"

namespace id3 {

class MeanSplitter final : public NumberSplitter {
public:
    MeanSplitter(const Features& features, const Selection& selection, const GrowOptions& options);

    std::optional<Decision<Trials>> choose(State& state, Rows rows, std::size_t depth);

private:
    State state_of(Rows rows, const Line* parent) override;
    Spread smooth(Rows rows, const Spread& target);

    std::optional<LineFitter> fitter_;
    Buffer<double> smoothed_;  // by row of the table, in sds of the row's node
};

}  // namespace id3
