// The best split that one column offers at one node.
#pragma once

#include "learn/split/bin_refiner.hpp"
#include "learn/split/candidate.hpp"
#include "learn/split/grouping.hpp"
#include "learn/split/histogram.hpp"

namespace id3 {

template <Statistic S>
struct NodeRows {
    Rows rows;
    ClassSums<S> classes;
    const Histogram<S>* histogram = nullptr;
};

// Holds scratch memory, so each thread needs its own.
template <Statistic S>
class ColumnSearch {
public:
    ColumnSearch(const Features& features, const S& statistic, const GrowOptions& options)
        : features_(features), scorer_(statistic, features.classes(), options), tallier_(statistic) {}

    // Empty if the column does not separate the rows. May be rough.
    std::optional<Candidate> search(const NodeRows<S>& node, ColumnId column);

    // Never rough, but may be empty or second best if the column cannot gain as much as `gain_to_match`.
    std::optional<Candidate> search_exactly(const NodeRows<S>& node, ColumnId column,
                                            ScaledImpurity gain_to_match);

    // At the node that was searched last.
    [[nodiscard]] ScaledImpurity tolerance() const { return scorer_.tolerance(); }

    std::vector<ClassSum<S>> sum_classes(Rows rows) { return tallier_.sum_classes(features_, rows); }

private:
    Tallies<S> start(const NodeRows<S>& node, ColumnId column);
    std::optional<Candidate> by_value(Tallies<S> filled);
    std::optional<Candidate> by_group(Tallies<S> filled);
    std::optional<Candidate> by_threshold(NumberTallies<S> filled);
    std::optional<Candidate> by_binned_threshold(const BinnedColumn<S>& binned);
    [[nodiscard]] std::optional<Candidate> or_by_presence(std::optional<Candidate> candidate) const;

    const Features& features_;
    ColumnId column_ = 0;
    Scorer<S> scorer_;
    Tallier<S> tallier_;
    Buffer<Tally<S>> histogram_tallies_;
    std::vector<Branch<S>> branches_;
    TwoBranches<S> sides_;
    Grouper<S> grouper_;
    BinRefiner<S> refiner_;
};

template <Statistic S>
std::optional<Candidate> ColumnSearch<S>::search(const NodeRows<S>& node, ColumnId column) {
    const Tallies<S> filled = start(node, column);
    if (filled.empty()) return std::nullopt;
    const Feature& feature = features_[column];
    switch (feature.kind) {
        case Feature::Kind::ranks: return or_by_presence(by_threshold({filled, feature.floors}));
        case Feature::Kind::bins:
            return or_by_presence(by_binned_threshold({features_, column, node.rows, filled}));
        case Feature::Kind::categories: break;
    }
    const ColumnInfo& info = features_.info(column);
    const bool in_two = scorer_.options().splits == Splits::binary || info.is_ordered || info.is_date_part();
    return in_two ? or_by_presence(by_group(filled)) : by_value(filled);
}

template <Statistic S>
std::optional<Candidate> ColumnSearch<S>::search_exactly(const NodeRows<S>& node, ColumnId column,
                                                         ScaledImpurity gain_to_match) {
    const BinnedColumn<S> binned{features_, column, node.rows, start(node, column)};
    return by_threshold(refiner_.refine(scorer_, binned, scorer_.node_impurity() - gain_to_match));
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

template <Statistic S>
std::optional<Candidate> ColumnSearch<S>::by_threshold(NumberTallies<S> filled) {
    const auto cut = best_cut(scorer_, filled, sides_);
    auto score = cut ? scorer_.score(cut->branches) : std::nullopt;
    if (!score) return std::nullopt;
    score->gain -= cut->charge;
    score->choice_charge = cut->charge;
    return Candidate{.column = column_,
                     .kind = SplitKind::threshold,
                     .score = *score,
                     .low = filled.numbers[cut->below],
                     .high = filled.numbers[cut->above],
                     .rounding = features_[column_].rounding,
                     .cuts = scorer_.options().records_steps ? cuts_tried(scorer_, filled, sides_, cut->below)
                                                             : TriedCuts{}};
}

template <Statistic S>
std::optional<Candidate> ColumnSearch<S>::by_binned_threshold(const BinnedColumn<S>& binned) {
    const GrowOptions& options = scorer_.options();
    // The charge counts every possible cut, and the steps list them, so both need every bin opened.
    const NumberTallies<S> by_bin{binned.filled, features_[column_].floors};
    const auto border = options.charges_thresholds() || options.records_steps
                            ? std::nullopt
                            : best_cut(scorer_, by_bin, sides_);
    // With missing cells the cut has yet to be weighed against "is it missing?", so it cannot stay rough.
    if (border && scorer_.missing_rows() == 0) {
        return Candidate{.column = column_,
                         .score = {.gain = scorer_.information_gain(border->branches)},
                         .is_rough = true};
    }
    return by_threshold(refiner_.refine(scorer_, binned, border ? border->remainder : no_split));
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
