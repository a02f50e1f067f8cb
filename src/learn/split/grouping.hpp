// The best way to put a column's categories into two groups.
#pragma once

#include <bit>
#include <cmath>
#include <tuple>

#include "learn/split/scorer.hpp"
#include "learn/split/split_search.hpp"

namespace id3 {

template <Statistic S>
struct Grouping {
    std::array<std::vector<Code>, 2> values;  // ascending
    std::array<Branch<S>, 2> branches;
    ScaledImpurity penalty = 0;  // the MDL penalty for naming it, if the options have one
    bool is_cross_fitted = false;
};

// How far a value's share lies above the overall one, shrunk as if the value had four more average rows.
inline double shrunk_excess(double share, double overall, RowCount rows) {
    constexpr double prior_rows = 4;
    return (share - overall) * rows / (rows + prior_rows);
}

// With two classes, or a number, one order of the values suffices. Otherwise the frequent classes each give
// one.
template <Statistic S>
std::vector<ClassId> classes_to_order_by(const Scorer<S>& scorer) {
    constexpr std::size_t max_orders = 8;  // each costs a sort of the values
    if (scorer.node_classes().size() <= 2) return {scorer.node_classes().front().label};
    std::vector<ClassSum<S>> classes(scorer.node_classes().begin(), scorer.node_classes().end());
    std::ranges::stable_sort(classes, std::greater{},
                             [](const ClassSum<S>& each) { return S::rows_in(each.sum); });
    std::vector<ClassId> labels(std::min(classes.size(), max_orders));
    std::ranges::transform(std::span(classes).first(labels.size()), labels.begin(), &ClassSum<S>::label);
    return labels;
}

// Holds scratch memory, so each thread needs its own.
template <Statistic S>
class Grouper {
public:
    std::optional<Grouping<S>> best_grouping(const Scorer<S>& scorer, ContingencyTable<S> filled);

    // For an ordered column with that many values. Those that the node lacks take the side that they lie on.
    std::optional<Grouping<S>> best_cut_in_order(const Scorer<S>& scorer, ContingencyTable<S> filled,
                                                 Code values);

private:
    struct Value {
        ContingencyTable<S> entries;
        typename S::Sum sum{};
        ClassId commonest = 0;
        double share = 0;  // of the class that the values are being ordered by
        std::size_t side = 1;
    };

    static constexpr std::size_t max_values_to_try_all = 8;  // 127 groupings; with more, heuristics take over
    static constexpr int max_improving_passes = 4;
    static constexpr RowCount max_free_values = 4;  // which have only seven groupings
    static constexpr auto rows_of = [](const auto& part) { return S::rows_in(part.sum); };

    // Of two branches of one size, the first takes the missing cells without a penalty. Groups have no order
    // of their own, so either may be the first.
    [[nodiscard]] bool is_better_swapped() const {
        return scorer_->missing_rows() > 0 && sides_->first().rows() == sides_->second().rows() &&
               scorer_->is_lower(swapped_remainder(), sides_->remainder());
    }
    [[nodiscard]] ScaledImpurity swapped_remainder() const {
        return scorer_->remainder(sides_->second(), sides_->first());
    }

    [[nodiscard]] ScaledImpurity remainder_of_groups() const {
        const ScaledImpurity remainder = is_better_swapped() ? swapped_remainder() : sides_->remainder();
        return remainder == no_split ? no_split : remainder + penalty();
    }

    // The MDL penalty for naming each value of the shorter list among all those of the node.
    [[nodiscard]] ScaledImpurity penalty() const {
        return penalty_per_value_ *
               static_cast<ScaledImpurity>(std::min(in_first_, values_.size() - in_first_));
    }

    // The weight of a row of the heaviest class, in average rows. The penalty is scaled by it, since costs
    // can make one row of a rare class gain as much as many.
    static ScaledImpurity heaviest_row(const Scorer<S>& scorer) {
        double most = 1;
        const typename S::Sum all = scorer.node_sum();
        for (const ClassSum<S>& each : S::has_classes ? scorer.node_classes() : ClassSums<S>())
            most = std::max(most,
                            S::share(each.sum, all) / S::share(all, all) * S::rows_in(all) / rows_of(each));
        return std::llround(most);
    }

    void start(const Scorer<S>& scorer, ContingencyTable<S> filled);
    std::optional<Grouping<S>> finish();
    void try_cuts_of_order();

    void try_order_by_share(ClassId label);
    void try_every_grouping();
    void try_single_moves();

    void flip(Value& value);
    void restore_best();
    void keep_as_best(ScaledImpurity remainder);

    std::vector<Value> values_;
    std::vector<Value*> order_;
    const Scorer<S>* scorer_ = nullptr;  // of the search in progress
    typename TwoBranches<S>::Scratch scratch_;
    std::optional<TwoBranches<S>> sides_;
    std::size_t in_first_ = 0;  // the number of values in the first group
    ScaledImpurity penalty_per_value_ = 0;
    ScaledImpurity best_remainder_ = no_split;
    std::vector<std::size_t> best_sides_;
};

template <Statistic S>
void Grouper<S>::start(const Scorer<S>& scorer, ContingencyTable<S> filled) {
    values_.clear();
    for (ContingencyTable<S> rest = filled; !rest.empty();
         rest = rest.subspan(values_.back().entries.size())) {
        Value& value = values_.emplace_back(Value{first_run(rest)});
        for (const TableEntry<S>& entry : value.entries) value.sum += entry.sum;
        value.commonest = std::ranges::max(value.entries, {}, rows_of).label;
    }
    scorer_ = &scorer;
    sides_.emplace(scorer, scratch_);
    in_first_ = 0;
    penalty_per_value_ = 0;
    best_remainder_ = no_split;
}

template <Statistic S>
std::optional<Grouping<S>> Grouper<S>::best_grouping(const Scorer<S>& scorer, ContingencyTable<S> filled) {
    start(scorer, filled);
    if (values_.size() < 2) return std::nullopt;
    if (scorer.options().penalises_groups && values_.size() > max_free_values) {
        const ScaledImpurity bits =
            scorer.mdl_penalty(static_cast<RowCount>(values_.size())) - scorer.mdl_penalty(max_free_values);
        penalty_per_value_ = bits * heaviest_row(scorer);
    }

    const bool are_few = values_.size() <= max_values_to_try_all;
    if (scorer.node_classes().size() <= 2) {
        // With two classes, or a number, the best grouping is a cut in this order (Breiman et al., 1984).
        try_order_by_share(scorer.node_classes().front().label);
        // That does not hold with a penalty for the values, or with missing cells.
        if (scorer.missing_rows() > 0 || penalty_per_value_ > 0)
            are_few ? try_every_grouping() : try_single_moves();
    } else if (are_few) {
        try_every_grouping();
    } else {
        for (const ClassId label : classes_to_order_by(scorer)) try_order_by_share(label);
        try_single_moves();
    }
    return finish();
}

template <Statistic S>
std::optional<Grouping<S>> Grouper<S>::best_cut_in_order(const Scorer<S>& scorer, ContingencyTable<S> filled,
                                                         Code values) {
    start(scorer, filled);
    order_.clear();
    for (Value& value : values_) order_.push_back(&value);
    try_cuts_of_order();
    std::optional<Grouping<S>> grouping = finish();
    if (!grouping) return std::nullopt;

    const std::size_t lower = grouping->values[0].front() < grouping->values[1].front() ? 0 : 1;
    const Code last_lower = (grouping->values.at(lower).back() + grouping->values.at(1 - lower).front()) / 2;
    grouping->values = {};
    for (Code code = 0; code < values; ++code)
        grouping->values.at(code <= last_lower ? lower : 1 - lower).push_back(code);
    if (scorer.options().penalises_groups)
        grouping->penalty = scorer.mdl_penalty(static_cast<RowCount>(values_.size() - 1));
    return grouping;
}

template <Statistic S>
std::optional<Grouping<S>> Grouper<S>::finish() {
    if (best_remainder_ == no_split) return std::nullopt;

    restore_best();
    Grouping<S> grouping{{}, {sides_->first(), sides_->second()}, penalty()};
    grouping.values[0].reserve(in_first_);
    grouping.values[1].reserve(values_.size() - in_first_);
    for (const Value& value : values_) grouping.values.at(value.side).push_back(value.entries.front().code);
    if (is_better_swapped()) {
        std::swap(grouping.values[0], grouping.values[1]);
        std::swap(grouping.branches[0], grouping.branches[1]);
    }
    return grouping;
}

template <Statistic S>
void Grouper<S>::try_order_by_share(ClassId label) {
    const double overall = S::share(
        std::ranges::find(scorer_->node_classes(), label, &ClassSum<S>::label)->sum, scorer_->node_sum());
    order_.clear();
    for (Value& value : values_) {
        if (value.side == 0) flip(value);
        const auto entry = std::ranges::find(value.entries, label, &TableEntry<S>::label);
        value.share = entry == value.entries.end() ? 0 : S::share(entry->sum, value.sum);
        // A rare value cannot pay its penalty however pure it is, so its share is shrunk towards the overall
        // one.
        if (penalty_per_value_ > 0) value.share = shrunk_excess(value.share, overall, rows_of(value));
        order_.push_back(&value);
    }
    // Values that lack the class all tie. Those of one other class then stay together.
    std::ranges::sort(order_, [](const Value* a, const Value* b) {
        return std::tuple(a->share, a->commonest, a) < std::tuple(b->share, b->commonest, b);
    });

    try_cuts_of_order();
}

// All the values must start in the second group.
template <Statistic S>
void Grouper<S>::try_cuts_of_order() {
    ScaledImpurity least = best_remainder_;
    std::size_t best_length = 0;
    for (std::size_t length = 1; length < order_.size(); ++length) {
        flip(*order_[length - 1]);
        if (const ScaledImpurity remainder = remainder_of_groups();
            scorer_->is_lower(remainder, least) && sides_->keeps_direction()) {
            least = remainder;
            best_length = length;
        }
    }
    if (best_length == 0) return;
    for (std::size_t i = best_length; i + 1 < order_.size(); ++i) flip(*order_[i]);
    keep_as_best(least);
}

// In Gray code order, so that each grouping is one move from the last. The last value never moves.
template <Statistic S>
void Grouper<S>::try_every_grouping() {
    for (unsigned step = 1; step < 1U << (values_.size() - 1); ++step) {
        flip(values_[static_cast<std::size_t>(std::countr_zero(step))]);
        if (const ScaledImpurity remainder = remainder_of_groups();
            scorer_->is_lower(remainder, best_remainder_))
            keep_as_best(remainder);
    }
}

template <Statistic S>
void Grouper<S>::try_single_moves() {
    if (best_remainder_ == no_split) return;
    restore_best();
    for (int pass = 0; pass < max_improving_passes; ++pass) {
        ScaledImpurity least = best_remainder_;
        for (Value& value : values_) {
            flip(value);
            if (const ScaledImpurity remainder = remainder_of_groups(); scorer_->is_lower(remainder, least)) {
                least = remainder;
            } else {
                flip(value);
            }
        }
        if (least == best_remainder_) return;
        keep_as_best(least);
    }
}

template <Statistic S>
void Grouper<S>::flip(Value& value) {
    value.side = 1 - value.side;
    value.side == 0 ? ++in_first_ : --in_first_;
    for (const TableEntry<S>& entry : value.entries)
        value.side == 0 ? sides_->move_to_first(entry) : sides_->move_to_second(entry);
}

template <Statistic S>
void Grouper<S>::restore_best() {
    for (std::size_t i = 0; i < values_.size(); ++i) {
        if (values_[i].side != best_sides_[i]) flip(values_[i]);
    }
}

template <Statistic S>
void Grouper<S>::keep_as_best(ScaledImpurity remainder) {
    best_remainder_ = remainder;
    best_sides_.resize(values_.size());
    std::ranges::transform(values_, best_sides_.begin(), &Value::side);
}

}  // namespace id3
