// The best split that one column offers at one node.
#pragma once

#include "learn/split/bin_search.hpp"
#include "learn/split/cross_fitting.hpp"
#include "learn/split/split_search.hpp"

namespace id3 {

// Holds scratch memory, so each thread needs its own.
template <Statistic S>
class ColumnSearch {
public:
    ColumnSearch(const Features& features, const S& statistic, const GrowOptions& options)
        : features_(features), scorer_(statistic, features.classes(), options), tabulator_(statistic) {}

    // Empty if the column does not separate the rows. For a binned column, the gain may have only bounds.
    std::optional<Candidate> search(const NodeRows<S>& node, ColumnId column);

    // Removes the larger of the candidate's two slacks. One that proves to gain less than `cutoff` may get no
    // cut.
    void refine(const NodeRows<S>& node, Candidate& candidate, ScaledImpurity cutoff);

    void make_exact(const NodeRows<S>& node, Candidate& candidate) {
        while (!candidate.is_exact()) refine(node, candidate, -no_split / 2);
    }

    // At the node that was searched last.
    [[nodiscard]] ScaledImpurity tolerance() const { return scorer_.tolerance(); }

    std::vector<ClassSum<S>> sum_classes(Rows rows) { return tabulator_.sum_classes(features_, rows); }

private:
    ContingencyTable<S> start(const NodeRows<S>& node, ColumnId column);
    std::optional<Candidate> by_value(ContingencyTable<S> filled);
    std::optional<Candidate> by_group(const NodeRows<S>& node, ContingencyTable<S> filled);
    std::optional<Grouping<S>> best_grouping(const NodeRows<S>& node, ContingencyTable<S> filled);
    std::optional<Candidate> by_threshold(NumberTable<S> filled, std::size_t numbers);
    std::optional<Candidate> by_edges(NumberTable<S> bins);
    std::optional<Candidate> by_bins(const NodeRows<S>& node, const BinnedColumn<S>& binned);
    std::optional<Candidate> by_borders(const NodeRows<S>& node, const BinnedColumn<S>& binned);
    void bound_penalty(const NodeRows<S>& node, const BinnedColumn<S>& binned, Candidate& candidate) const;
    void refine_cut(const BinnedColumn<S>& binned, Candidate& candidate, ScaledImpurity cutoff);
    void refine_penalty(const NodeRows<S>& node, const BinnedColumn<S>& binned, Candidate& candidate);
    [[nodiscard]] std::optional<Candidate> or_by_presence(std::optional<Candidate> candidate) const;

    const Features& features_;
    ColumnId column_ = 0;
    Scorer<S> scorer_;
    Tabulator<S> tabulator_;
    Buffer<TableEntry<S>> histogram_entries_;
    std::vector<ContingencyTable<S>> counts_;  // by branch of a multiway split
    std::vector<Branch<S>> branches_;
    typename TwoBranches<S>::Scratch scratch_;
    Grouper<S> grouper_;
    BinBounds<S> bounds_;
    BinRefiner<S> refiner_;
    DistinctNumbers distinct_;
};

template <Statistic S>
std::optional<Candidate> ColumnSearch<S>::search(const NodeRows<S>& node, ColumnId column) {
    const ContingencyTable<S> filled = start(node, column);
    if (filled.empty()) return std::nullopt;
    const Feature& feature = features_[column];
    switch (feature.kind) {
        case Feature::Kind::ranks:
            return or_by_presence(by_threshold({filled, feature.edges}, feature.edges.size()));
        case Feature::Kind::bins:
            if (node.cuts_between_bins) return or_by_presence(by_edges({filled, feature.edges}));
            return or_by_presence(by_bins(node, {features_, column, node.rows, filled}));
        case Feature::Kind::categories: break;
    }
    const ColumnInfo& info = features_.info(column);
    // A column that must come first cannot be passed over for having too many values.
    const bool in_two = scorer_.options().splits == Splits::binary || info.is_ordered ||
                        info.is_date_part() ||
                        (node.only_column && info.values.size() > scorer_.options().max_branches);
    return in_two ? or_by_presence(by_group(node, filled)) : by_value(filled);
}

template <Statistic S>
void ColumnSearch<S>::refine(const NodeRows<S>& node, Candidate& candidate, ScaledImpurity cutoff) {
    const BinnedColumn<S> binned{features_, candidate.column, node.rows, start(node, candidate.column)};
    if (candidate.bounds.penalty_slack > candidate.bounds.cut_slack)
        return refine_penalty(node, binned, candidate);
    refine_cut(binned, candidate, cutoff);
}

template <Statistic S>
ContingencyTable<S> ColumnSearch<S>::start(const NodeRows<S>& node, ColumnId column) {
    const Feature& feature = features_[column];
    column_ = column;
    scorer_.start_node(node.classes);
    scorer_.require(feature.direction, features_.rated_label());
    const ContingencyTable<S> entries =
        node.histogram != nullptr && feature.slot
            ? node.histogram->tabulate(*feature.slot, node.classes, histogram_entries_)
            : tabulator_.tabulate(features_, column, node.rows);
    return scorer_.start_column(entries, feature.missing);
}

// The textbook's split: a branch for each value.
template <Statistic S>
std::optional<Candidate> ColumnSearch<S>::by_value(ContingencyTable<S> filled) {
    const bool has_missing = scorer_.missing_rows() > 0;
    if (!has_missing && filled.front().code == filled.back().code) return std::nullopt;  // one value
    counts_.clear();
    branches_.clear();
    while (!filled.empty()) {
        const ContingencyTable<S> counts = first_run(filled);
        filled = filled.subspan(counts.size());
        Branch<S> branch = scorer_.empty_branch();
        for (const TableEntry<S>& entry : counts) {
            if (has_missing) {
                scorer_.add(branch, entry.label, entry.sum);
            } else {
                branch.sum += entry.sum;
            }
        }
        counts_.push_back(counts);
        branches_.push_back(branch);
    }
    const auto score =
        scorer_.score(branches_, information_gain(scorer_.statistic(), scorer_.node_impurity(), counts_));
    if (!score) return std::nullopt;
    Candidate candidate{column_, SplitKind::value, *score};
    candidate.values.reserve(counts_.size());
    for (const ContingencyTable<S> counts : counts_) candidate.values.push_back(counts.front().code);
    return candidate;
}

template <Statistic S>
std::optional<Grouping<S>> ColumnSearch<S>::best_grouping(const NodeRows<S>& node,
                                                          ContingencyTable<S> filled) {
    if (features_.info(column_).is_ordered)
        return grouper_.best_cut_in_order(scorer_, filled, features_[column_].missing);
    const bool corrects = scorer_.options().penalises_groups || scorer_.options().leaves == Leaves::linear;
    if (!corrects || !is_wide(filled)) return grouper_.best_grouping(scorer_, filled);
    CrossFitter<S> fitter(scorer_, filled);
    fitter.deal(features_, column_, node.rows, tabulator_);
    return fitter.best_grouping();
}

template <Statistic S>
std::optional<Candidate> ColumnSearch<S>::by_group(const NodeRows<S>& node, ContingencyTable<S> filled) {
    const ColumnInfo& info = features_.info(column_);
    auto grouping = best_grouping(node, filled);
    auto score = grouping ? scorer_.score(grouping->branches) : std::nullopt;
    if (!score) return std::nullopt;
    score->gain -= grouping->penalty;
    score->choice_penalty = grouping->penalty;

    const auto size_of = [&](std::size_t side) {
        return GroupSize{grouping->values.at(side).size(), grouping->branches.at(side).rows(),
                         grouping->values.at(side).front()};
    };
    const std::size_t listed = is_listed_before(size_of(0), size_of(1), info, scorer_.options()) ? 0 : 1;
    if (listed == 1 && score->missing_branch.value_or(2) < 2)  // and not a branch of their own
        score->missing_branch = 1 - *score->missing_branch;
    return Candidate{.column = column_,
                     .kind = SplitKind::group,
                     .score = *score,
                     .values = std::move(grouping->values.at(listed)),
                     .is_cross_fitted = grouping->is_cross_fitted};
}

// `numbers` is how many distinct numbers `filled` would have if all its bins were open.
template <Statistic S>
std::optional<Candidate> ColumnSearch<S>::by_threshold(NumberTable<S> filled, std::size_t numbers) {
    const auto cut = best_cut(scorer_, filled, scratch_);
    auto score = cut ? scorer_.score(cut->branches) : std::nullopt;
    if (!score) return std::nullopt;
    const auto cuts = static_cast<RowCount>(cut->choices + numbers - filled.numbers.size());
    score->choice_penalty = cut->gap_penalty + threshold_penalty(scorer_, cuts);
    score->gain -= score->choice_penalty;
    return Candidate{.column = column_,
                     .kind = SplitKind::threshold,
                     .score = *score,
                     .low = filled.numbers[cut->below],
                     .high = filled.numbers[cut->above],

                     .cuts = scorer_.options().records_steps
                                 ? cuts_tried(scorer_, filled, scratch_, cut->below)
                                 : TriedCuts{}};
}

// A bin's edge is its lowest number, so the cut lies just below an edge.
template <Statistic S>
std::optional<Candidate> ColumnSearch<S>::by_edges(NumberTable<S> bins) {
    std::optional<Candidate> candidate = by_threshold(bins, bins.numbers.size());
    if (candidate) candidate->low = std::nextafter(candidate->high, -HUGE_VAL);
    return candidate;
}

template <Statistic S>
std::optional<Candidate> ColumnSearch<S>::by_bins(const NodeRows<S>& node, const BinnedColumn<S>& binned) {
    const GrowOptions& options = scorer_.options();
    if (options.max_branches < 2) return std::nullopt;
    const bool is_penalised = options.penalises_thresholds();
    // Bounds will not do if the cut must be compared with "is it missing?" or with the parts of its date. Nor
    // will they with a `min_rows`, since the penalty then does not follow from the count of distinct numbers.
    const bool must_be_exact = options.records_steps || scorer_.missing_rows() > 0 ||
                               (is_penalised && (options.min_rows > 1 || features_.info(column_).date));
    if (auto rough = must_be_exact ? std::nullopt : by_borders(node, binned)) return rough;

    // The worked solution lists every cut, so no bin may be ruled out for it.
    const auto border =
        options.records_steps ? std::nullopt : best_cut(scorer_, {binned.filled, binned.edges()}, scratch_);
    const NumberTable<S> refined = refiner_.refine(
        scorer_, binned,
        border ? border->remainder - border->gap_penalty + max_gap_penalty(scorer_) : no_split);
    return by_threshold(refined, is_penalised && border ? distinct_.count(binned.numbers(), binned.rows)
                                                        : refined.numbers.size());
}

template <Statistic S>
std::optional<Candidate> ColumnSearch<S>::by_borders(const NodeRows<S>& node, const BinnedColumn<S>& binned) {
    CutBounds bounds = bounds_.loose_bounds(scorer_, binned.filled);
    if (bounds.max_remainder == no_split) return std::nullopt;
    const ScaledImpurity max_remainder = bounds.max_remainder + max_gap_penalty(scorer_);
    // Every column's gain goes into gain ratio's average, so tight bounds pay there.
    if (scorer_.options().criterion == Criterion::gain_ratio)
        bounds = bounds_.tight_bounds(scorer_, binned.filled, max_remainder);
    const ScaledImpurity margin = scorer_.statistic().rounding_margin(scorer_.node_sum());
    Candidate candidate{
        .column = column_,
        .kind = SplitKind::threshold,
        .score = {.gain = scorer_.node_impurity() - max_remainder, .split_info = bounds.min_split_info},
        .bounds = {true, max_remainder - bounds.min_remainder + margin}};
    if (scorer_.options().penalises_thresholds()) bound_penalty(node, binned, candidate);
    return candidate;
}

// Bounds the MDL penalty by the fewest and the most distinct numbers that the bins can hold.
template <Statistic S>
void ColumnSearch<S>::bound_penalty(const NodeRows<S>& node, const BinnedColumn<S>& binned,
                                    Candidate& candidate) const {
    RowCount least = 0;
    RowCount most = 0;
    for (Code last = missing_code; const TableEntry<S>& entry : binned.filled) {
        const RowCount if_new = std::exchange(last, entry.code) == entry.code ? 0 : 1;
        least += if_new;
        most += holds_one_number(binned.edges(), entry.code) ? if_new : S::rows_in(entry.sum);
    }
    const auto rows = static_cast<RowCount>(node.rows.size());
    most = std::min(most, rows);
    if (!node.max_repeats.empty()) least = std::max(least, rows - std::min(rows, node.max_repeats[column_]));

    candidate.score.choice_penalty = threshold_penalty(scorer_, most - 1);
    candidate.score.gain -= candidate.score.choice_penalty;
    candidate.bounds.penalty_slack = candidate.score.choice_penalty - threshold_penalty(scorer_, least - 1);
    candidate.bounds.max_distinct = most;
}

template <Statistic S>
void ColumnSearch<S>::refine_cut(const BinnedColumn<S>& binned, Candidate& candidate, ScaledImpurity cutoff) {
    candidate.bounds.cut_slack = 0;
    const GainBounds bounds = candidate.bounds;
    const ScaledImpurity to_match =
        std::max(candidate.score.gain, cutoff - bounds.penalty_slack) + candidate.score.choice_penalty;
    const NumberTable<S> refined = refiner_.refine(scorer_, binned, scorer_.node_impurity() - to_match);
    auto found = by_threshold(refined, std::max<std::size_t>(bounds.max_distinct, refined.numbers.size()));
    // The lowest of tied cuts may gain a little less than the best edge of a bin. A candidate that reached
    // the cutoff takes that cut all the same, or it would stay unresolved for ever.
    if (candidate.max_gain() < cutoff && (!found || found->score.gain + bounds.penalty_slack < cutoff))
        return;
    candidate = std::move(found.value());
    candidate.bounds = {.penalty_slack = bounds.penalty_slack, .max_distinct = bounds.max_distinct};
}

template <Statistic S>
void ColumnSearch<S>::refine_penalty(const NodeRows<S>& node, const BinnedColumn<S>& binned,
                                     Candidate& candidate) {
    const RowCount numbers = distinct_.count(binned.numbers(), node.rows);
    if (!node.max_repeats.empty())
        node.max_repeats[column_] = static_cast<RowCount>(node.rows.size()) - numbers;
    const ScaledImpurity refund = threshold_penalty(scorer_, candidate.bounds.max_distinct - 1) -
                                  threshold_penalty(scorer_, numbers - 1);
    candidate.score.gain += refund;
    candidate.score.choice_penalty -= refund;
    candidate.bounds.penalty_slack = 0;
    candidate.bounds.max_distinct = numbers;
}

// "Is it missing?" has fewer branches or simpler ones, so it wins a tie.
template <Statistic S>
std::optional<Candidate> ColumnSearch<S>::or_by_presence(std::optional<Candidate> candidate) const {
    if (scorer_.missing_rows() == 0) return candidate;
    const std::array<Branch<S>, 1> filled{scorer_.branch_of_all_filled()};
    const auto score = scorer_.score(filled);
    if (!score || (candidate && candidate->score.beats(*score, scorer_.tolerance()))) return candidate;
    return Candidate{column_, SplitKind::presence, *score};
}

}  // namespace id3
