// Asks every column for its best split.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "learn/split/histogram.hpp"
#include "learn/split/statistics.hpp"
#include "model/spread.hpp"

namespace id3 {

template <Statistic S>
struct NodeRows {
    Rows rows;
    ClassSums<S> classes;
    const Histogram<S>* histogram = nullptr;
    // By column, or empty: an upper bound on the rows that repeat another's number. Counting them lowers it.
    std::span<RowCount> max_repeats{};
    std::optional<ColumnId> only_column{};  // of Constraints::first, at the root
    bool cuts_between_bins = false;         // approximate split finding, in which no bin is opened
};

struct GroupSize {
    std::size_t values = 0;
    std::size_t rows = 0;
    Code lowest = 0;
};

// Which of two groups a split lists. It is the smaller, so that unseen categories join the larger. With a
// penalty for each value it is the one with fewer values, and in an ordered column the lower one.
inline bool is_listed_before(GroupSize group, GroupSize other, const ColumnInfo& column,
                             const GrowOptions& options) {
    if (column.is_ordered) return group.lowest < other.lowest;
    if (options.penalises_groups && group.values != other.values) return group.values < other.values;
    return group.rows < other.rows;
}

// Makes the split of a candidate. It is left until needed, because choosing a threshold's digits is slow.
Split split_of(const Candidate& candidate, const Features& features);
Split split_of(ColumnId column, const TriedCut& cut, const Features& features);

// Safe on several threads at once. It is compiled once for each statistic, in split_search.cpp.
template <Statistic S>
class SplitSearch {
public:
    // The features and the options must outlive it.
    SplitSearch(const Features& features, const S& statistic, const GrowOptions& options);
    ~SplitSearch();

    // Unless steps are recorded, a candidate that best_column cannot choose may have only bounds on its gain.
    Candidates candidates(const NodeRows<S>& node);

    // The `count` candidates that gain most, the best first. Binned columns are ranked by their lower bounds.
    std::vector<Candidate> leading(const NodeRows<S>& node, std::size_t count);

    std::vector<ClassSum<S>> sum_classes(Rows rows);

private:
    struct PerThread;

    // Calls `visit(column_search, index)` for each index below `count`.
    template <typename Visit>
    void for_each_column(const NodeRows<S>& node, std::size_t count, const Visit& visit);

    Candidates search_all_columns(const NodeRows<S>& node);

    const Features& features_;
    S statistic_;
    const GrowOptions& options_;
    std::unique_ptr<PerThread> searches_;
};

// The sufficient statistics of a node's numbers: its targets, or the residuals of a line.
struct NumberSums {
    std::array<ClassSum<Moments>, 1> all{};
    std::optional<Histogram<Moments>> histogram{};
    MomentSums origin{};  // of the ancestor in which the numbers were standardised

    [[nodiscard]] NodeRows<Moments> of(Rows rows, std::optional<ColumnId> only_column = {}) const {
        return {rows, all, histogram ? &*histogram : nullptr, {}, only_column};
    }
    [[nodiscard]] ScaledImpurity tolerance() const { return Moments::tolerance(all.front().sum); }
    [[nodiscard]] ScaledImpurity squared_error() const { return Moments::impurity(all.front().sum, 0); }
    [[nodiscard]] double share_of(ScaledImpurity part) const {
        return static_cast<double>(part) / static_cast<double>(squared_error());
    }
};

// The split search for a number. Safe on several threads at once, for disjoint rows.
class NumberSearch {
public:
    // All three arguments must outlive it.
    NumberSearch(const Features& features, const Selection& selection, const GrowOptions& options);

    // Standardises the rows' `numbers`, which are by row of the table, by their `spread`, whose sd must be
    // above zero. That invalidates the sums of any earlier node with these rows.
    NumberSums standardise(Rows rows, std::span<const double> numbers, const Spread& spread);

    // The children's sums of the same numbers. A child that gets none must be standardised anew.
    [[nodiscard]] std::vector<std::optional<NumberSums>> child_sums(NumberSums parent,
                                                                    std::span<const RowSlice> children) const;

    SplitSearch<Moments>& splits() { return search_; }

private:
    const Features& features_;
    const Selection& selection_;
    StandardisedNumbers numbers_;
    Moments statistic_;
    SplitSearch<Moments> search_;
};

}  // namespace id3
