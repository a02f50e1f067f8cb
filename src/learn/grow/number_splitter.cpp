#include "learn/grow/number_splitter.hpp"

namespace id3 {
namespace {

long double squared_error_of(const NumberAnswer& answer) {
    return Spread{.amount = answer.amount, .sd = answer.rmse}.squared_error();
}

}  // namespace

NumberSplitter::State NumberSplitter::root(Rows rows) {
    State state = state_of(rows, nullptr);
    root_error_ = squared_error_of(state.summary.answer);
    return state;
}

bool NumberSplitter::may_split(const NumberSummary& node, std::size_t depth) const {
    return options_.has_room_to_split(depth, node.spread.amount.rows) &&
           options_.is_worth_splitting(squared_error_of(node.answer), root_error_);
}

std::vector<NumberSplitter::State> NumberSplitter::children(State& parent, std::span<const RowSlice> parts,
                                                            std::size_t depth) {
    std::vector<State> states(parts.size());
    std::vector<Rows> rows(parts.size());
    std::ranges::transform(parts, rows.begin(), &RowSlice::rows);
    const auto work_out = [&](std::size_t i) { states[i] = state_of(rows[i], &parent.line); };
    if (parent.summary.spread.amount.rows < least_rows_to_share) {
        for (std::size_t i = 0; i < parts.size(); ++i) work_out(i);
    } else {
        tbb::parallel_for(std::size_t{0}, parts.size(), work_out);
    }
    if (!parent.sums || depth >= options_.max_depth) return states;
    auto sums = search_.hand_down(std::move(*parent.sums), rows);
    for (std::size_t i = 0; i < parts.size(); ++i) states[i].sums = std::move(sums[i]);
    return states;
}

std::vector<Spread> NumberSplitter::branch_spreads(const Split& split, Rows rows) const {
    std::vector<Spread> spreads;
    for_each_branch(split, features_, rows,
                    [&](Rows branch) { spreads.push_back(spread_of_target(selection_, branch)); });
    return spreads;
}

}  // namespace id3
