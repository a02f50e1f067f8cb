#include "learn/split/split_search.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include "learn/split/column_search.hpp"

namespace id3 {
namespace {

constexpr std::size_t min_cells_for_threads = 1 << 17;  // below this, tasks cost more than they save

// Within one year, "from July on" is both a cut-off and a group of months. The group may have the lower
// penalty, but would be wrong next January, so it is dropped.
void drop_redundant_date_parts(const Features& features, std::span<std::optional<Candidate>> by_column,
                               ScaledImpurity tolerance) {
    for (ColumnId column = features.size(); column-- > 0 && features.info(column).is_date_part();) {
        std::optional<Candidate>& part = by_column[column];
        const std::optional<Candidate>& moment = by_column[features.info(column).date.value().source];
        if (part && moment && part->score.choice_penalty < moment->score.choice_penalty &&
            std::abs(part->score.gain_before_penalties() - moment->score.gain_before_penalties()) <=
                tolerance)
            part.reset();
    }
}

}  // namespace

Split split_of(const Candidate& candidate, const Features& features) {
    if (candidate.kind == SplitKind::threshold)
        return split_of(candidate.column, {candidate.low, candidate.high, candidate.score}, features);
    return {candidate.column, candidate.kind, 0, candidate.values, candidate.score.missing_branch};
}

Split split_of(ColumnId column, const TriedCut& cut, const Features& features) {
    const double threshold = threshold_between(cut.low, cut.high, features[column].rounding);
    return {column, SplitKind::threshold, threshold, {}, cut.score.missing_branch};
}

template <Statistic S>
struct SplitSearch<S>::PerThread : tbb::enumerable_thread_specific<ColumnSearch<S>> {
    using tbb::enumerable_thread_specific<ColumnSearch<S>>::enumerable_thread_specific;
};

template <Statistic S>
SplitSearch<S>::SplitSearch(const Features& features, const S& statistic, const GrowOptions& options)
    : features_(features),
      statistic_(statistic),
      options_(options),
      searches_(
          std::make_unique<PerThread>([this] { return ColumnSearch<S>(features_, statistic_, options_); })) {}

template <Statistic S>
SplitSearch<S>::~SplitSearch() = default;

template <Statistic S>
std::vector<ClassSum<S>> SplitSearch<S>::sum_classes(Rows rows) {
    return searches_->local().sum_classes(rows);
}

template <Statistic S>
template <typename Visit>
void SplitSearch<S>::for_each_column(const NodeRows<S>& node, std::size_t count, const Visit& visit) {
    if (node.rows.size() * count >= min_cells_for_threads) {
        tbb::parallel_for(std::size_t{0}, count, [&](std::size_t i) { visit(searches_->local(), i); });
        return;
    }
    ColumnSearch<S>& search = searches_->local();
    for (std::size_t i = 0; i < count; ++i) visit(search, i);
}

template <Statistic S>
Candidates SplitSearch<S>::candidates(const NodeRows<S>& node) {
    Candidates found = search_all_columns(node);
    while (true) {
        const UnresolvedCandidates open = unresolved_candidates(found, options_);
        if (open.candidates.empty()) return found;
        for_each_column(node, open.candidates.size(), [&](ColumnSearch<S>& search, std::size_t i) {
            search.refine(node, *open.candidates[i], open.cutoff);
        });
    }
}

template <Statistic S>
Candidates SplitSearch<S>::search_all_columns(const NodeRows<S>& node) {
    std::vector<std::optional<Candidate>> by_column(features_.size());
    for_each_column(node, by_column.size(), [&](ColumnSearch<S>& search, std::size_t column) {
        const auto id = static_cast<ColumnId>(column);
        if (!node.only_column || node.only_column == features_.data().schema.source_of(id))
            by_column[column] = search.search(node, id);
    });
    Candidates found{.tolerance = statistic_.tolerance(total_of(node.classes)),
                     .must_split = node.only_column.has_value()};
    drop_redundant_date_parts(features_, by_column, found.tolerance);
    found.list.reserve(by_column.size());
    for (auto& candidate : by_column) {
        if (candidate) found.list.push_back(std::move(*candidate));
    }
    return found;
}

template <Statistic S>
std::vector<Candidate> SplitSearch<S>::leading(const NodeRows<S>& node, std::size_t count) {
    const auto gain_of = [](const Candidate& candidate) { return candidate.score.gain; };
    ColumnSearch<S>& search = searches_->local();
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

template class SplitSearch<ClassRows>;
template class SplitSearch<ClassMasses>;
template class SplitSearch<Moments>;

NumberSearch::NumberSearch(const Features& features, const Selection& selection, const GrowOptions& options)
    : features_(features),
      selection_(selection),
      numbers_{Buffer<double>(selection.cells().rows),
               Buffer<double>(selection.is_plain() ? 0 : selection.cells().rows)},
      statistic_(numbers_, selection),
      search_(features, statistic_, options) {}

NumberSums NumberSearch::standardise(Rows rows, std::span<const double> numbers, const Spread& spread) {
    NumberSums sums;
    for (const RowId row : rows) {
        numbers_.standardised[row] = spread.standardised(numbers[row]);
        if (!selection_.is_plain())
            numbers_.masses[row] =
                selection_.amount_of(row).weight / spread.amount.weight * StandardisedNumbers::whole;
        sums.origin += statistic_.of_row(row);
    }
    sums.all.front().sum = sums.origin;
    if (Histogram<Moments>::is_cheaper(features_, rows.size()))
        sums.histogram.emplace(features_, statistic_, rows);
    return sums;
}

// Histogram subtraction: only the smaller children are summed, and the largest is the parent less those.
std::vector<std::optional<NumberSums>> NumberSearch::child_sums(NumberSums parent,
                                                                std::span<const RowSlice> children) const {
    std::vector<std::optional<NumberSums>> sums(children.size());
    const std::size_t largest = largest_of(children);
    constexpr std::size_t max_children = 16;  // whose histograms are all held at once
    if (children.size() > max_children) return sums;
    if (!parent.histogram || !Histogram<Moments>::is_cheaper(features_, children[largest].rows.size()))
        return sums;

    const auto keep_if_precise = [&](std::size_t child, Histogram<Moments> histogram) {
        const MomentSums total = histogram.sum_classes().front().sum;
        if (Moments::is_precise(total, parent.origin))
            sums[child] = {{{{0, total}}}, std::move(histogram), parent.origin};
    };
    for (std::size_t child = 0; child < children.size(); ++child) {
        if (child == largest) continue;
        if (!Histogram<Moments>::is_cheaper(features_, children[child].rows.size())) {
            parent.histogram->subtract(children[child].rows);
            continue;
        }
        Histogram<Moments> own(features_, statistic_, children[child].rows);
        parent.histogram->subtract(own);
        keep_if_precise(child, std::move(own));
    }
    keep_if_precise(largest, std::move(*parent.histogram));
    return sums;
}

}  // namespace id3
