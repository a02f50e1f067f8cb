// Asks every column for its best split.
#pragma once

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include "learn/split/column_search.hpp"

namespace id3 {

template <Statistic S>
class SplitSearch {
public:
    // It refers to all three.
    SplitSearch(const Features& features, const S& statistic, const GrowOptions& options)
        : features_(features),
          statistic_(statistic),
          searches_([&] { return ColumnSearch<S>(features, statistic, options); }) {}

    // In the order of the columns. Unless steps are recorded, it may leave out some that cannot win.
    std::vector<Candidate> candidates(const NodeRows<S>& node);

    // Those of the few columns that gain most, the best first. Between bins, only borders pick the columns.
    std::vector<Candidate> leading(const NodeRows<S>& node, std::size_t count);

    std::vector<ClassSum<S>> sum_classes(Rows rows) { return searches_.local().sum_classes(rows); }

private:
    static constexpr std::size_t least_cells_to_share = 1 << 17;

    void drop_parts_of_no_use(std::span<std::optional<Candidate>> by_column, ScaledImpurity tolerance) const;

    const Features& features_;
    const S& statistic_;
    tbb::enumerable_thread_specific<ColumnSearch<S>> searches_;
};

template <Statistic S>
std::vector<Candidate> SplitSearch<S>::candidates(const NodeRows<S>& node) {
    std::vector<std::optional<Candidate>> by_column(features_.size());
    const auto for_each_column = [&](const auto& visit) {
        if (node.rows.size() * by_column.size() >= least_cells_to_share) {
            tbb::parallel_for(ColumnId{0}, features_.size(),
                              [&](ColumnId column) { visit(searches_.local(), column); });
            return;
        }
        ColumnSearch<S>& search = searches_.local();
        for (ColumnId column = 0; column < features_.size(); ++column) visit(search, column);
    };
    for_each_column(
        [&](ColumnSearch<S>& search, ColumnId column) { by_column[column] = search.search(node, column); });

    ScaledImpurity best_gain = 0;
    for (const auto& candidate : by_column)
        best_gain = std::max(best_gain, candidate ? candidate->score.gain : 0);
    const auto is_rough = [](const std::optional<Candidate>& candidate) {
        return candidate && candidate->is_rough;
    };
    if (std::ranges::any_of(by_column, is_rough)) {
        for_each_column([&](ColumnSearch<S>& search, ColumnId column) {
            if (is_rough(by_column[column]))
                by_column[column] = search.search_exactly(node, column, best_gain);
        });
    }

    drop_parts_of_no_use(by_column, statistic_.tolerance(total_of(node.classes)));
    std::vector<Candidate> found;
    found.reserve(by_column.size());
    for (auto& candidate : by_column) {
        if (candidate) found.push_back(std::move(*candidate));
    }
    return found;
}

// Within one year, "from July on" is both a cut-off and a group of months. The group may pay a lower charge,
// but would be wrong next January.
template <Statistic S>
void SplitSearch<S>::drop_parts_of_no_use(std::span<std::optional<Candidate>> by_column,
                                          ScaledImpurity tolerance) const {
    for (ColumnId column = features_.size(); column-- > 0 && features_.info(column).is_date_part();) {
        std::optional<Candidate>& part = by_column[column];
        const std::optional<Candidate>& moment = by_column[features_.info(column).date.value().source];
        if (part && moment && part->score.choice_charge < moment->score.choice_charge &&
            std::abs(part->score.gain_before_charges() - moment->score.gain_before_charges()) <= tolerance)
            part.reset();
    }
}

template <Statistic S>
std::vector<Candidate> SplitSearch<S>::leading(const NodeRows<S>& node, std::size_t count) {
    const auto gain_of = [](const Candidate& candidate) { return candidate.score.gain; };
    ColumnSearch<S>& search = searches_.local();
    std::vector<Candidate> left;
    for (ColumnId column = 0; column < features_.size(); ++column) {
        if (auto candidate = search.search(node, column)) left.push_back(std::move(*candidate));
    }
    std::vector<Candidate> found;
    while (!left.empty() && found.size() < count) {
        const ScaledImpurity to_match =
            gain_of(*std::ranges::max_element(left, {}, gain_of)) - search.tolerance();
        const auto next =
            std::ranges::find_if(left, [&](const Candidate& each) { return gain_of(each) >= to_match; });
        auto exact =
            next->is_rough ? search.search_exactly(node, next->column, gain_of(*next)) : std::move(*next);
        if (exact) found.push_back(std::move(*exact));
        left.erase(next);
    }
    return found;
}

}  // namespace id3
