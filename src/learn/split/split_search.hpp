// Asks every column for its best split.
#pragma once

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include "learn/split/column_search.hpp"
#include "learn/split/open_questions.hpp"

namespace id3 {

template <Statistic S>
class SplitSearch {
public:
    // It refers to all three.
    SplitSearch(const Features& features, const S& statistic, const GrowOptions& options)
        : features_(features),
          statistic_(statistic),
          options_(options),
          searches_([&] { return ColumnSearch<S>(features, statistic, options); }) {}

    // In the order of the columns, for winner_of. Unless steps are recorded, those that lose may be inexact.
    std::vector<Candidate> candidates(const NodeRows<S>& node);

    // The same, with every one exact.
    std::vector<Candidate> exact_candidates(const NodeRows<S>& node);

    // Those of the few columns that gain most, the best first. Between bins, only borders pick the columns.
    std::vector<Candidate> leading(const NodeRows<S>& node, std::size_t count);

    std::vector<ClassSum<S>> sum_classes(Rows rows) { return searches_.local().sum_classes(rows); }

private:
    static constexpr std::size_t least_cells_to_share = 1 << 17;

    // Calls `visit(search, index)` for each index below `count`.
    template <typename Visit>
    void for_each_column(const NodeRows<S>& node, std::size_t count, const Visit& visit);

    std::vector<Candidate> first_look(const NodeRows<S>& node);
    void drop_parts_of_no_use(std::span<std::optional<Candidate>> by_column, ScaledImpurity tolerance) const;

    const Features& features_;
    const S& statistic_;
    const GrowOptions& options_;
    tbb::enumerable_thread_specific<ColumnSearch<S>> searches_;
};

template <Statistic S>
template <typename Visit>
void SplitSearch<S>::for_each_column(const NodeRows<S>& node, std::size_t count, const Visit& visit) {
    if (node.rows.size() * count >= least_cells_to_share) {
        tbb::parallel_for(std::size_t{0}, count, [&](std::size_t i) { visit(searches_.local(), i); });
        return;
    }
    ColumnSearch<S>& search = searches_.local();
    for (std::size_t i = 0; i < count; ++i) visit(search, i);
}

template <Statistic S>
std::vector<Candidate> SplitSearch<S>::candidates(const NodeRows<S>& node) {
    std::vector<Candidate> found = first_look(node);
    const ScaledImpurity tolerance = statistic_.tolerance(total_of(node.classes));
    while (true) {
        const OpenQuestions open = open_questions(found, options_, tolerance);
        if (open.candidates.empty()) return found;
        for_each_column(node, open.candidates.size(), [&](ColumnSearch<S>& search, std::size_t i) {
            search.look_closer(node, *open.candidates[i], open.bar);
        });
    }
}

template <Statistic S>
std::vector<Candidate> SplitSearch<S>::exact_candidates(const NodeRows<S>& node) {
    std::vector<Candidate> found = first_look(node);
    for_each_column(node, found.size(),
                    [&](ColumnSearch<S>& search, std::size_t i) { search.make_exact(node, found[i]); });
    return found;
}

template <Statistic S>
std::vector<Candidate> SplitSearch<S>::first_look(const NodeRows<S>& node) {
    std::vector<std::optional<Candidate>> by_column(features_.size());
    for_each_column(node, by_column.size(), [&](ColumnSearch<S>& search, std::size_t column) {
        by_column[column] = search.search(node, static_cast<ColumnId>(column));
    });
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
        search.make_exact(node, found.emplace_back(std::move(*next)));
        left.erase(next);
    }
    return found;
}

}  // namespace id3
