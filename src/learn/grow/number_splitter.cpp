#include "learn/grow/number_splitter.hpp"

namespace id3 {

std::vector<NumberSplitter::State> NumberSplitter::children(const State& parent,
                                                            std::span<const RowSlice> parts,
                                                            std::size_t /*depth*/) {
    std::vector<State> states(parts.size());
    std::ranges::transform(parts, states.begin(),
                           [&](const RowSlice& part) { return state_of(part.rows, &parent.line); });
    return states;
}

std::vector<Spread> NumberSplitter::branch_spreads(const Split& split, Rows rows) const {
    std::vector<Spread> spreads;
    for_each_branch(split, features_, rows,
                    [&](Rows branch) { spreads.push_back(spread_of_target(selection_, branch)); });
    return spreads;
}

}  // namespace id3
