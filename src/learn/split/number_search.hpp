// The split search, asked about a number that each row has: its target, or what a line leaves of that.
#pragma once

#include "learn/split/split_search.hpp"
#include "learn/tally/moments.hpp"
#include "model/answer/spread.hpp"

namespace id3 {

// What the search must know of a node's numbers.
struct NumberSums {
    std::array<ClassSum<Moments>, 1> all{};
    std::optional<Histogram<Moments>> histogram{};
    MomentSums stated{};  // of the node for which the rows' numbers were stated

    [[nodiscard]] NodeRows<Moments> of(Rows rows) const {
        return {rows, all, histogram ? &*histogram : nullptr};
    }
    [[nodiscard]] ScaledImpurity tolerance() const { return Moments::tolerance(all.front().sum); }
    [[nodiscard]] ScaledImpurity squared_error() const { return Moments::impurity(all.front().sum, 0); }
};

// Safe on several threads at once, for rows that differ.
class NumberSearch {
public:
    // It refers to all three.
    NumberSearch(const Features& features, const Selection& selection, const GrowOptions& options);

    // `numbers` are by row of the table, and `spread` is theirs, with an sd above zero. The sums of any
    // earlier node with these rows are then void.
    NumberSums state(Rows rows, std::span<const double> numbers, const Spread& spread);

    // For children that are asked about the same numbers. One that gets nothing must be stated anew.
    [[nodiscard]] std::vector<std::optional<NumberSums>> hand_down(NumberSums parent,
                                                                   std::span<const Rows> children) const;

    SplitSearch<Moments>& splits() { return search_; }

private:
    const Features& features_;
    const Selection& selection_;
    StatedNumbers stated_;
    Moments statistic_;
    SplitSearch<Moments> search_;
};

}  // namespace id3
