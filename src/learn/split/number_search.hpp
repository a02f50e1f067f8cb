// The split search, asked about a number that each row has: its target, or what a line leaves of that.
#pragma once

#include "learn/split/moments.hpp"
#include "learn/split/split_search.hpp"
#include "model/answer/spread.hpp"

namespace id3 {

struct NumberCandidates {
    std::vector<Candidate> by_column;  // their gains are in the unit of Moments
    ScaledImpurity tolerance = 0;
};

class NumberSearch {
public:
    // It refers to all three.
    NumberSearch(const Features& features, const Selection& selection, const GrowOptions& options);

    // `numbers` are by row of the table, and `spread` is theirs, with an sd above zero. Safe on several
    // threads at once, for rows that differ.
    NumberCandidates candidates(Rows rows, std::span<const double> numbers, const Spread& spread);

    // As SplitSearch::leading.
    std::vector<Candidate> leading(Rows rows, std::span<const double> numbers, const Spread& spread,
                                   std::size_t count);

private:
    // Gives what `ask` makes of the node.
    template <typename Ask>
    auto at_node(Rows rows, std::span<const double> numbers, const Spread& spread, const Ask& ask);

    const Features& features_;
    const Selection& selection_;
    Buffer<MomentSums> by_row_;
    Moments statistic_;
    SplitSearch<Moments> search_;
};

}  // namespace id3
