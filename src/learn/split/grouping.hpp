// The best way to put a column's categories into two groups.
#pragma once

#include <bit>
#include <cmath>
#include <tuple>

#include "learn/split/scorer.hpp"

namespace id3 {

template <Statistic S>
struct Grouping {
    std::array<std::vector<Code>, 2> values;  // ascending
    std::array<Branch<S>, 2> branches;
    ScaledImpurity charge = 0;  // for saying which grouping this is, if the options charge for that
};

struct GroupSize {
    std::size_t values = 0;
    std::size_t rows = 0;
    Code lowest = 0;
};

// A split lists the smaller group, so that categories it has not seen join the larger. One that pays for its
// values lists the fewer of those, and an ordered one the lower, so that its rules print in order.
inline bool is_listed_before(GroupSize group, GroupSize other, const ColumnInfo& column,
                             const GrowOptions& options) {
    if (column.is_ordered) return group.lowest < other.lowest;
    if (options.charges_for_groups && group.values != other.values) return group.values < other.values;
    return group.rows < other.rows;
}

// Holds scratch memory, so each thread needs its own.
template <Statistic S>
class Grouper {
public:
    std::optional<Grouping<S>> best_grouping(const Scorer<S>& scorer, Tallies<S> filled);

    // For a column of so many ordered values. Those that the node lacks take the side that they lie on.
    std::optional<Grouping<S>> best_cut_in_order(const Scorer<S>& scorer, Tallies<S> filled, Code values);

private:
    struct Value {
        Tallies<S> tallies;
        typename S::Sum sum{};
        ClassId commonest = 0;
        double share = 0;  // of the class that the values are being ordered by
        std::size_t side = 1;
    };

    static constexpr std::size_t most_values_to_try_all = 8;
    static constexpr std::size_t most_classes_to_order_by = 8;
    static constexpr int most_improving_passes = 4;
    static constexpr RowCount most_free_values = 4;  // which have only seven groupings
    static constexpr double rows_of_doubt = 4;
    static constexpr auto rows_of = [](const auto& part) { return S::rows_in(part.sum); };

    // Of two branches of one size, the first takes the missing cells free of charge. Groups have no order of
    // their own, so either may be the first.
    static bool is_better_swapped(const Scorer<S>& scorer, const std::array<Branch<S>, 2>& groups) {
        return scorer.missing_rows() > 0 && groups[0].rows() == groups[1].rows() &&
               scorer.is_lower(scorer.remainder(groups[1], groups[0]),
                               scorer.remainder(groups[0], groups[1]));
    }

    [[nodiscard]] ScaledImpurity remainder_of_groups(const Scorer<S>& scorer) const {
        const std::array<Branch<S>, 2>& groups = sides_.branches();
        const ScaledImpurity remainder = is_better_swapped(scorer, groups)
                                             ? scorer.remainder(groups[1], groups[0])
                                             : sides_.remainder(scorer);
        return remainder == no_split ? no_split : remainder + charge();
    }

    // For naming each value of the shorter list among all those of the node.
    [[nodiscard]] ScaledImpurity charge() const {
        return price_of_a_value_ *
               static_cast<ScaledImpurity>(std::min(in_first_, values_.size() - in_first_));
    }

    // In whole rows of the node's average. Costs can make one lucky row of a rare class gain as much as many.
    static ScaledImpurity heaviest_row(const Scorer<S>& scorer) {
        double most = 1;
        const typename S::Sum all = scorer.node_sum();
        for (const ClassSum<S>& each : S::tells_classes_apart ? scorer.node_classes() : ClassSums<S>())
            most = std::max(most,
                            S::share(each.sum, all) / S::share(all, all) * S::rows_in(all) / rows_of(each));
        return std::llround(most);
    }

    void start(const Scorer<S>& scorer, Tallies<S> filled);
    std::optional<Grouping<S>> finish(const Scorer<S>& scorer);
    void try_cuts_of_order(const Scorer<S>& scorer);

    void try_order_by_share(const Scorer<S>& scorer, ClassId label);
    void try_every_grouping(const Scorer<S>& scorer);
    void try_single_moves(const Scorer<S>& scorer);

    void flip(const Scorer<S>& scorer, Value& value);
    void restore_best(const Scorer<S>& scorer);
    void keep_as_best(ScaledImpurity remainder);

    std::vector<Value> values_;
    std::vector<Value*> order_;
    TwoBranches<S> sides_;
    std::size_t in_first_ = 0;  // values
    ScaledImpurity price_of_a_value_ = 0;
    ScaledImpurity best_remainder_ = no_split;
    std::vector<std::size_t> best_sides_;
};

template <Statistic S>
void Grouper<S>::start(const Scorer<S>& scorer, Tallies<S> filled) {
    values_.clear();
    for (Tallies<S> rest = filled; !rest.empty(); rest = rest.subspan(values_.back().tallies.size())) {
        Value& value = values_.emplace_back(Value{first_run(rest)});
        for (const Tally<S>& tally : value.tallies) value.sum += tally.sum;
        value.commonest = std::ranges::max(value.tallies, {}, rows_of).label;
    }
    sides_.reset(scorer);
    in_first_ = 0;
    price_of_a_value_ = 0;
    best_remainder_ = no_split;
}

template <Statistic S>
std::optional<Grouping<S>> Grouper<S>::best_grouping(const Scorer<S>& scorer, Tallies<S> filled) {
    start(scorer, filled);
    if (values_.size() < 2) return std::nullopt;
    if (scorer.options().charges_for_groups && values_.size() > most_free_values) {
        const ScaledImpurity bits = scorer.charge_to_choose(static_cast<RowCount>(values_.size())) -
                                    scorer.charge_to_choose(most_free_values);
        price_of_a_value_ = bits * heaviest_row(scorer);
    }

    const bool are_few = values_.size() <= most_values_to_try_all;
    if (scorer.node_classes().size() <= 2) {
        // With two classes, or a number, the best grouping is a cut in this order (Breiman et al., 1984).
        try_order_by_share(scorer, scorer.node_classes().front().label);
        // Not so with a charge for the values, or for missing cells.
        if (scorer.missing_rows() > 0 || price_of_a_value_ > 0)
            are_few ? try_every_grouping(scorer) : try_single_moves(scorer);
    } else if (are_few) {
        try_every_grouping(scorer);
    } else {
        std::vector<ClassSum<S>> classes(scorer.node_classes().begin(), scorer.node_classes().end());
        std::ranges::stable_sort(classes, std::greater{}, rows_of);
        classes.resize(std::min(classes.size(), most_classes_to_order_by));
        for (const ClassSum<S>& frequent : classes) try_order_by_share(scorer, frequent.label);
        try_single_moves(scorer);
    }
    return finish(scorer);
}

template <Statistic S>
std::optional<Grouping<S>> Grouper<S>::best_cut_in_order(const Scorer<S>& scorer, Tallies<S> filled,
                                                         Code values) {
    start(scorer, filled);
    order_.clear();
    for (Value& value : values_) order_.push_back(&value);
    try_cuts_of_order(scorer);
    std::optional<Grouping<S>> grouping = finish(scorer);
    if (!grouping) return std::nullopt;

    const std::size_t lower = grouping->values[0].front() < grouping->values[1].front() ? 0 : 1;
    const Code last_lower = (grouping->values.at(lower).back() + grouping->values.at(1 - lower).front()) / 2;
    grouping->values = {};
    for (Code code = 0; code < values; ++code)
        grouping->values.at(code <= last_lower ? lower : 1 - lower).push_back(code);
    if (scorer.options().charges_for_groups)
        grouping->charge = scorer.charge_to_choose(static_cast<RowCount>(values_.size() - 1));
    return grouping;
}

template <Statistic S>
std::optional<Grouping<S>> Grouper<S>::finish(const Scorer<S>& scorer) {
    if (best_remainder_ == no_split) return std::nullopt;

    restore_best(scorer);
    Grouping<S> grouping{{}, sides_.branches(), charge()};
    grouping.values[0].reserve(in_first_);
    grouping.values[1].reserve(values_.size() - in_first_);
    for (const Value& value : values_) grouping.values.at(value.side).push_back(value.tallies.front().code);
    if (is_better_swapped(scorer, grouping.branches)) {
        std::swap(grouping.values[0], grouping.values[1]);
        std::swap(grouping.branches[0], grouping.branches[1]);
    }
    return grouping;
}

template <Statistic S>
void Grouper<S>::try_order_by_share(const Scorer<S>& scorer, ClassId label) {
    const double overall = S::share(std::ranges::find(scorer.node_classes(), label, &ClassSum<S>::label)->sum,
                                    scorer.node_sum());
    order_.clear();
    for (Value& value : values_) {
        if (value.side == 0) flip(scorer, value);
        const auto tally = std::ranges::find(value.tallies, label, &Tally<S>::label);
        value.share = tally == value.tallies.end() ? 0 : S::share(tally->sum, value.sum);
        // A rare value cannot pay its way however pure it is, so it belongs near the middle.
        if (price_of_a_value_ > 0)
            value.share = (value.share - overall) * rows_of(value) / (rows_of(value) + rows_of_doubt);
        order_.push_back(&value);
    }
    // Values that lack the class all tie. Those of one other class then stay together.
    std::ranges::sort(order_, [](const Value* a, const Value* b) {
        return std::tuple(a->share, a->commonest, a) < std::tuple(b->share, b->commonest, b);
    });

    try_cuts_of_order(scorer);
}

// All the values must start in the second group.
template <Statistic S>
void Grouper<S>::try_cuts_of_order(const Scorer<S>& scorer) {
    ScaledImpurity least = best_remainder_;
    std::size_t best_length = 0;
    for (std::size_t length = 1; length < order_.size(); ++length) {
        flip(scorer, *order_[length - 1]);
        if (const ScaledImpurity remainder = remainder_of_groups(scorer); scorer.is_lower(remainder, least)) {
            least = remainder;
            best_length = length;
        }
    }
    if (best_length == 0) return;
    for (std::size_t i = best_length; i + 1 < order_.size(); ++i) flip(scorer, *order_[i]);
    keep_as_best(least);
}

// In Gray code order, so that each grouping is one move from the last. The last value never moves.
template <Statistic S>
void Grouper<S>::try_every_grouping(const Scorer<S>& scorer) {
    for (unsigned step = 1; step < 1U << (values_.size() - 1); ++step) {
        flip(scorer, values_[static_cast<std::size_t>(std::countr_zero(step))]);
        if (const ScaledImpurity remainder = remainder_of_groups(scorer);
            scorer.is_lower(remainder, best_remainder_))
            keep_as_best(remainder);
    }
}

template <Statistic S>
void Grouper<S>::try_single_moves(const Scorer<S>& scorer) {
    if (best_remainder_ == no_split) return;
    restore_best(scorer);
    for (int pass = 0; pass < most_improving_passes; ++pass) {
        ScaledImpurity least = best_remainder_;
        for (Value& value : values_) {
            flip(scorer, value);
            if (const ScaledImpurity remainder = remainder_of_groups(scorer);
                scorer.is_lower(remainder, least)) {
                least = remainder;
            } else {
                flip(scorer, value);
            }
        }
        if (least == best_remainder_) return;
        keep_as_best(least);
    }
}

template <Statistic S>
void Grouper<S>::flip(const Scorer<S>& scorer, Value& value) {
    value.side = 1 - value.side;
    value.side == 0 ? ++in_first_ : --in_first_;
    sides_.move(scorer, value.tallies, value.side);
}

template <Statistic S>
void Grouper<S>::restore_best(const Scorer<S>& scorer) {
    for (std::size_t i = 0; i < values_.size(); ++i) {
        if (values_[i].side != best_sides_[i]) flip(scorer, values_[i]);
    }
}

template <Statistic S>
void Grouper<S>::keep_as_best(ScaledImpurity remainder) {
    best_remainder_ = remainder;
    best_sides_.resize(values_.size());
    std::ranges::transform(values_, best_sides_.begin(), &Value::side);
}

}  // namespace id3
