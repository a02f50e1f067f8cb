// The best split that one column offers at one node.
#pragma once

#include "learn/split/bin_refiner.hpp"
#include "learn/split/grouping.hpp"
#include "learn/split/histogram.hpp"

namespace id3 {

struct NodeRows {
    Rows rows;
    ClassCounts counts;
    const Histogram* histogram = nullptr;
};

struct Candidate {
    ColumnId column = 0;
    SplitKind kind = SplitKind::value;
    Score score{};
    std::vector<Code> values{};
    double low = 0;  // the numbers on either side of a cut
    double high = 0;
    // Found among the borders of bins only: the column's best gains at least this much.
    bool is_rough = false;

    // Left until needed, because choosing the threshold's digits is slow.
    [[nodiscard]] Split split() const;
};

// Holds scratch memory, so each thread needs its own.
class ColumnSearch {
public:
    ColumnSearch(const Features& features, const GrowOptions& options)
        : features_(features), scorer_(features, options) {}

    // Empty if the column does not separate the rows. May be rough.
    std::optional<Candidate> search(const NodeRows& node, ColumnId column);

    // Never rough, but may be empty or second best if the column cannot gain as much as `gain_to_match`.
    std::optional<Candidate> search_exactly(const NodeRows& node, ColumnId column,
                                            ScaledImpurity gain_to_match);

    std::vector<ClassCount> count_classes(Rows rows) { return tallier_.count_classes(features_, rows); }

private:
    Tallies start(const NodeRows& node, ColumnId column);
    std::optional<Candidate> by_value(Tallies filled);
    std::optional<Candidate> by_group(Tallies filled);
    std::optional<Candidate> by_threshold(NumberTallies filled);
    std::optional<Candidate> by_binned_threshold(const BinnedColumn& binned);
    [[nodiscard]] std::optional<Candidate> or_by_presence(std::optional<Candidate> candidate) const;

    const Features& features_;
    ColumnId column_ = 0;
    Scorer scorer_;
    Tallier tallier_;
    Buffer<Tally> histogram_tallies_;
    std::vector<Branch> branches_;
    TwoBranches sides_;
    Grouper grouper_;
    BinRefiner refiner_;
};

}  // namespace id3
