// The best split that one column offers at one node.
#pragma once

#include "learn/split/bin_refiner.hpp"
#include "learn/split/candidate.hpp"
#include "learn/split/grouping.hpp"
#include "learn/tally/distinct_numbers.hpp"
#include "learn/tally/histogram.hpp"

namespace id3 {

template <Statistic S>
struct NodeRows {
    Rows rows;
    ClassSums<S> classes;
    const Histogram<S>* histogram = nullptr;
    // By column, or empty: at most so many of the rows repeat another's number. A count lowers it.
    std::span<RowCount> most_repeats{};
};

// Holds scratch memory, so each thread needs its own.
template <Statistic S>
class ColumnSearch {
public:
    ColumnSearch(const Features& features, const S& statistic, const GrowOptions& options)
        : features_(features), scorer_(statistic, features.classes(), options), tallier_(statistic) {}

    // Empty if the column does not separate the rows. It may leave doubts.
    std::optional<Candidate> search(const NodeRows<S>& node, ColumnId column);

    // Settles the larger of the candidate's doubts. One that proves to gain less than `bar` may get no cut.
    void look_closer(const NodeRows<S>& node, Candidate& candidate, ScaledImpurity bar);

    void make_exact(const NodeRows<S>& node, Candidate& candidate) {
        while (!candidate.is_exact()) look_closer(node, candidate, -no_split / 2);
    }

    // At the node that was searched last.
    [[nodiscard]] ScaledImpurity tolerance() const { return scorer_.tolerance(); }

    std::vector<ClassSum<S>> sum_classes(Rows rows) { return tallier_.sum_classes(features_, rows); }

private:
    Tallies<S> start(const NodeRows<S>& node, ColumnId column);
    std::optional<Candidate> by_value(Tallies<S> filled);
    std::optional<Candidate> by_group(Tallies<S> filled);
    std::optional<Candidate> by_threshold(NumberTallies<S> filled, std::size_t numbers);
    std::optional<Candidate> by_bins(const NodeRows<S>& node, const BinnedColumn<S>& binned);
    std::optional<Candidate> by_borders(const NodeRows<S>& node, const BinnedColumn<S>& binned);
    void doubt_charge(const NodeRows<S>& node, const BinnedColumn<S>& binned, Candidate& candidate) const;
    void settle_cut(const BinnedColumn<S>& binned, Candidate& candidate, ScaledImpurity bar);
    void settle_charge(const NodeRows<S>& node, const BinnedColumn<S>& binned, Candidate& candidate);
    [[nodiscard]] std::optional<Candidate> or_by_presence(std::optional<Candidate> candidate) const;

    const Features& features_;
    ColumnId column_ = 0;
    Scorer<S> scorer_;
    Tallier<S> tallier_;
    Buffer<Tally<S>> histogram_tallies_;
    std::vector<Branch<S>> branches_;
    typename Sweep<S>::Scratch sweep_;
    Grouper<S> grouper_;
    BinBounds<S> bounds_;
    BinRefiner<S> refiner_;
    DistinctNumbers distinct_;
};

template <Statistic S>
std::optional<Candidate> ColumnSearch<S>::search(const NodeRows<S>& node, ColumnId column) {
    const Tallies<S> filled = start(node, column);
    if (filled.empty()) return std::nullopt;
    const Feature& feature = features_[column];
    switch (feature.kind) {
        case Feature::Kind::ranks:
            return or_by_presence(by_threshold({filled, feature.floors}, feature.floors.size()));
        case Feature::Kind::bins:
            return or_by_presence(by_bins(node, {features_, column, node.rows, filled}));
        case Feature::Kind::categories: break;
    }
    const ColumnInfo& info = features_.info(column);
    const bool in_two = scorer_.options().splits == Splits::binary || info.is_ordered || info.is_date_part();
    return in_two ? or_by_presence(by_group(filled)) : by_value(filled);
}

template <Statistic S>
void ColumnSearch<S>::look_closer(const NodeRows<S>& node, Candidate& candidate, ScaledImpurity bar) {
    const BinnedColumn<S> binned{features_, candidate.column, node.rows, start(node, candidate.column)};
    if (candidate.doubt.of_charge > candidate.doubt.of_cut) return settle_charge(node, binned, candidate);
    settle_cut(binned, candidate, bar);
}

template <Statistic S>
Tallies<S> ColumnSearch<S>::start(const NodeRows<S>& node, ColumnId column) {
    const Feature& feature = features_[column];
    column_ = column;
    scorer_.start_node(node.classes);
    const Tallies<S> tallies = node.histogram != nullptr && feature.slot
                                   ? node.histogram->tally(*feature.slot, node.classes, histogram_tallies_)
                                   : tallier_.tally(features_, column, node.rows);
    return scorer_.start_column(tallies, feature.missing);
}

template <Statistic S>
std::optional<Candidate> ColumnSearch<S>::by_value(Tallies<S> filled) {
    branches_.clear();
    for (std::size_t i = 0; i < filled.size(); ++i) {
        if (i == 0 || filled[i].code != filled[i - 1].code) branches_.push_back(scorer_.empty_branch());
        scorer_.change(branches_.back(), filled[i].label, {}, filled[i].sum);
    }
    const auto score = scorer_.score(branches_);
    if (!score) return std::nullopt;
    Candidate candidate{column_, SplitKind::value, *score};
    candidate.values.reserve(branches_.size());
    for (const Tally<S>& tally : filled) {
        if (candidate.values.empty() || candidate.values.back() != tally.code)
            candidate.values.push_back(tally.code);
    }
    return candidate;
}

template <Statistic S>
std::optional<Candidate> ColumnSearch<S>::by_group(Tallies<S> filled) {
    const ColumnInfo& info = features_.info(column_);
    auto grouping = info.is_ordered ? grouper_.best_cut_in_order(scorer_, filled, features_[column_].missing)
                                    : grouper_.best_grouping(scorer_, filled);
    auto score = grouping ? scorer_.score(grouping->branches) : std::nullopt;
    if (!score) return std::nullopt;
    score->gain -= grouping->charge;
    score->choice_charge = grouping->charge;

    const auto size_of = [&](std::size_t side) {
        return GroupSize{grouping->values.at(side).size(), grouping->branches.at(side).rows(),
                         grouping->values.at(side).front()};
    };
    const std::size_t listed = is_listed_before(size_of(0), size_of(1), info, scorer_.options()) ? 0 : 1;
    if (listed == 1 && score->missing_branch.value_or(2) < 2)  // and not a branch of their own
        score->missing_branch = 1 - *score->missing_branch;
    return Candidate{column_, SplitKind::group, *score, std::move(grouping->values.at(listed))};
}

// `numbers` is how many there would be in `filled` if all its bins were open.
template <Statistic S>
std::optional<Candidate> ColumnSearch<S>::by_threshold(NumberTallies<S> filled, std::size_t numbers) {
    const auto cut = best_cut(scorer_, filled, sweep_);
    auto score = cut ? scorer_.score(cut->branches) : std::nullopt;
    if (!score) return std::nullopt;
    const auto cuts = static_cast<RowCount>(cut->choices + numbers - filled.numbers.size());
    score->choice_charge = cut->gap_charge + charge_for_cuts(scorer_, cuts);
    score->gain -= score->choice_charge;
    return Candidate{.column = column_,
                     .kind = SplitKind::threshold,
                     .score = *score,
                     .low = filled.numbers[cut->below],
                     .high = filled.numbers[cut->above],
                     .rounding = features_[column_].rounding,
                     .cuts = scorer_.options().records_steps ? cuts_tried(scorer_, filled, sweep_, cut->below)
                                                             : TriedCuts{}};
}

template <Statistic S>
std::optional<Candidate> ColumnSearch<S>::by_bins(const NodeRows<S>& node, const BinnedColumn<S>& binned) {
    const GrowOptions& options = scorer_.options();
    if (options.max_branches < 2) return std::nullopt;
    const bool is_charged = options.charges_thresholds();
    // The cut has yet to be weighed against "is it missing?", or against the parts of its date. With a least
    // number of rows, the charge does not follow from the count of numbers alone.
    const bool must_be_exact = options.records_steps || scorer_.missing_rows() > 0 ||
                               (is_charged && (options.min_rows > 1 || features_.info(column_).date));
    if (auto rough = must_be_exact ? std::nullopt : by_borders(node, binned)) return rough;

    // The steps list every cut.
    const auto border =
        options.records_steps ? std::nullopt : best_cut(scorer_, {binned.filled, binned.floors()}, sweep_);
    const NumberTallies<S> refined = refiner_.refine(
        scorer_, binned,
        border ? border->remainder - border->gap_charge + most_gap_charge(scorer_) : no_split);
    return by_threshold(refined, is_charged && border ? distinct_.count(binned.numbers(), binned.rows)
                                                      : refined.numbers.size());
}

template <Statistic S>
std::optional<Candidate> ColumnSearch<S>::by_borders(const NodeRows<S>& node, const BinnedColumn<S>& binned) {
    CutBounds bounds = bounds_.roughly(scorer_, binned.filled);
    if (bounds.most_remainder == no_split) return std::nullopt;
    const ScaledImpurity most_remainder = bounds.most_remainder + most_gap_charge(scorer_);
    // Every column's gain goes into gain ratio's average, so closer bounds pay there.
    if (scorer_.options().criterion == Criterion::gain_ratio)
        bounds = bounds_.closely(scorer_, binned.filled, most_remainder);
    const ScaledImpurity margin = scorer_.statistic().rounding_margin(scorer_.node_sum());
    Candidate candidate{
        .column = column_,
        .kind = SplitKind::threshold,
        .score = {.gain = scorer_.node_impurity() - most_remainder, .split_info = bounds.least_split_info},
        .doubt = {true, most_remainder - bounds.least_remainder + margin}};
    if (scorer_.options().charges_thresholds()) doubt_charge(node, binned, candidate);
    return candidate;
}

// Charges for as many numbers as the bins can hold.
template <Statistic S>
void ColumnSearch<S>::doubt_charge(const NodeRows<S>& node, const BinnedColumn<S>& binned,
                                   Candidate& candidate) const {
    RowCount least = 0;
    RowCount most = 0;
    for (Code last = missing_code; const Tally<S>& tally : binned.filled) {
        const RowCount if_new = std::exchange(last, tally.code) == tally.code ? 0 : 1;
        least += if_new;
        most += holds_one_number(binned.floors(), tally.code) ? if_new : S::rows_in(tally.sum);
    }
    const auto rows = static_cast<RowCount>(node.rows.size());
    most = std::min(most, rows);
    if (!node.most_repeats.empty())
        least = std::max(least, rows - std::min(rows, node.most_repeats[column_]));

    candidate.score.choice_charge = charge_for_cuts(scorer_, most - 1);
    candidate.score.gain -= candidate.score.choice_charge;
    candidate.doubt.of_charge = candidate.score.choice_charge - charge_for_cuts(scorer_, least - 1);
    candidate.doubt.most_numbers = most;
}

template <Statistic S>
void ColumnSearch<S>::settle_cut(const BinnedColumn<S>& binned, Candidate& candidate, ScaledImpurity bar) {
    candidate.doubt.of_cut = 0;
    const Doubt doubt = candidate.doubt;
    const ScaledImpurity to_match =
        std::max(candidate.score.gain, bar - doubt.of_charge) + candidate.score.choice_charge;
    const NumberTallies<S> refined = refiner_.refine(scorer_, binned, scorer_.node_impurity() - to_match);
    auto found = by_threshold(refined, std::max<std::size_t>(doubt.most_numbers, refined.numbers.size()));
    // The lowest of tied cuts may gain a little less than the best border. A candidate whose border reaches
    // the bar takes that cut all the same, or it would stay in question for ever.
    if (candidate.most_gain() < bar && (!found || found->score.gain + doubt.of_charge < bar)) return;
    candidate = std::move(found.value());
    candidate.doubt = {.of_charge = doubt.of_charge, .most_numbers = doubt.most_numbers};
}

template <Statistic S>
void ColumnSearch<S>::settle_charge(const NodeRows<S>& node, const BinnedColumn<S>& binned,
                                    Candidate& candidate) {
    const RowCount numbers = distinct_.count(binned.numbers(), node.rows);
    if (!node.most_repeats.empty())
        node.most_repeats[column_] = static_cast<RowCount>(node.rows.size()) - numbers;
    const ScaledImpurity refund =
        charge_for_cuts(scorer_, candidate.doubt.most_numbers - 1) - charge_for_cuts(scorer_, numbers - 1);
    candidate.score.gain += refund;
    candidate.score.choice_charge -= refund;
    candidate.doubt.of_charge = 0;
    candidate.doubt.most_numbers = numbers;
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
