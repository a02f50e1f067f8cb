#include "learn/split/grouping.hpp"

#include <bit>
#include <tuple>

namespace id3 {
namespace {

constexpr std::size_t most_values_to_try_all = 8;
constexpr std::size_t most_classes_to_order_by = 8;
constexpr int most_improving_passes = 4;

// Of two branches of one size, the first takes the missing cells free of charge. Groups have no order of
// their own, so either may be the first.
bool is_better_swapped(const Scorer& scorer, const std::array<Branch, 2>& groups) {
    return scorer.missing_rows() > 0 && groups[0].rows == groups[1].rows &&
           scorer.is_lower(scorer.remainder(groups[1], groups[0]), scorer.remainder(groups[0], groups[1]));
}

ScaledImpurity remainder_of_groups(const Scorer& scorer, const TwoBranches& sides) {
    const std::array<Branch, 2>& groups = sides.branches();
    return is_better_swapped(scorer, groups) ? scorer.remainder(groups[1], groups[0])
                                             : sides.remainder(scorer);
}

}  // namespace

std::optional<Grouping> Grouper::best_grouping(const Scorer& scorer, Tallies filled) {
    values_.clear();
    for (Tallies rest = filled; !rest.empty(); rest = rest.subspan(values_.back().tallies.size())) {
        Value& value = values_.emplace_back(Value{first_run(rest)});
        for (const Tally& tally : value.tallies) value.rows += tally.rows;
        value.commonest = std::ranges::max(value.tallies, {}, &Tally::rows).label;
    }
    if (values_.size() < 2) return std::nullopt;
    sides_.reset(scorer);
    best_remainder_ = no_split;

    const bool are_few = values_.size() <= most_values_to_try_all;
    if (scorer.node_counts().size() == 2) {
        // With two classes the best grouping is a cut in this order (Breiman et al., 1984).
        try_order_by_share(scorer, scorer.node_counts().front().label);
        // Not so with missing cells, whose charge depends on which group is the larger.
        if (scorer.missing_rows() > 0 && are_few) try_every_grouping(scorer);
        if (scorer.missing_rows() > 0 && !are_few) try_single_moves(scorer);
    } else if (are_few) {
        try_every_grouping(scorer);
    } else {
        std::vector<ClassCount> classes(scorer.node_counts().begin(), scorer.node_counts().end());
        std::ranges::stable_sort(classes, std::greater{}, &ClassCount::rows);
        classes.resize(std::min(classes.size(), most_classes_to_order_by));
        for (const ClassCount& frequent : classes) try_order_by_share(scorer, frequent.label);
        try_single_moves(scorer);
    }
    if (best_remainder_ == no_split) return std::nullopt;

    restore_best(scorer);
    Grouping grouping{{}, {}, sides_.branches()};
    grouping.first_values.reserve(values_.size());
    grouping.second_values.reserve(values_.size());
    for (const Value& value : values_) {
        (value.side == 0 ? grouping.first_values : grouping.second_values)
            .push_back(value.tallies.front().code);
    }
    if (is_better_swapped(scorer, grouping.branches)) {
        std::swap(grouping.first_values, grouping.second_values);
        std::swap(grouping.branches[0], grouping.branches[1]);
    }
    return grouping;
}

void Grouper::try_order_by_share(const Scorer& scorer, ClassId label) {
    order_.clear();
    for (Value& value : values_) {
        if (value.side == 0) flip(scorer, value);
        const auto tally = std::ranges::find(value.tallies, label, &Tally::label);
        value.rows_of_class = tally == value.tallies.end() ? 0 : tally->rows;
        order_.push_back(&value);
    }
    // Values that lack the class all tie. Those of one other class then stay together.
    std::ranges::sort(order_, [](const Value* a, const Value* b) {
        return std::tuple(std::uint64_t{a->rows_of_class} * b->rows, a->commonest, a) <
               std::tuple(std::uint64_t{b->rows_of_class} * a->rows, b->commonest, b);
    });

    ScaledImpurity least = best_remainder_;
    std::size_t best_length = 0;
    for (std::size_t length = 1; length < order_.size(); ++length) {
        flip(scorer, *order_[length - 1]);
        if (const ScaledImpurity remainder = remainder_of_groups(scorer, sides_);
            scorer.is_lower(remainder, least)) {
            least = remainder;
            best_length = length;
        }
    }
    if (best_length == 0) return;
    for (std::size_t i = best_length; i + 1 < order_.size(); ++i) flip(scorer, *order_[i]);
    keep_as_best(least);
}

// In Gray code order, so that each grouping is one move from the last. The last value never moves.
void Grouper::try_every_grouping(const Scorer& scorer) {
    for (unsigned step = 1; step < 1U << (values_.size() - 1); ++step) {
        flip(scorer, values_[static_cast<std::size_t>(std::countr_zero(step))]);
        if (const ScaledImpurity remainder = remainder_of_groups(scorer, sides_);
            scorer.is_lower(remainder, best_remainder_))
            keep_as_best(remainder);
    }
}

void Grouper::try_single_moves(const Scorer& scorer) {
    if (best_remainder_ == no_split) return;
    restore_best(scorer);
    for (int pass = 0; pass < most_improving_passes; ++pass) {
        ScaledImpurity least = best_remainder_;
        for (Value& value : values_) {
            flip(scorer, value);
            if (const ScaledImpurity remainder = remainder_of_groups(scorer, sides_);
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

void Grouper::flip(const Scorer& scorer, Value& value) {
    value.side = 1 - value.side;
    sides_.move(scorer, value.tallies, value.side);
}

void Grouper::restore_best(const Scorer& scorer) {
    for (std::size_t i = 0; i < values_.size(); ++i) {
        if (values_[i].side != best_sides_[i]) flip(scorer, values_[i]);
    }
}

void Grouper::keep_as_best(ScaledImpurity remainder) {
    best_remainder_ = remainder;
    best_sides_.resize(values_.size());
    std::ranges::transform(values_, best_sides_.begin(), &Value::side);
}

}  // namespace id3
