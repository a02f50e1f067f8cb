// Scores ways of dividing one column's values at one node, and decides where its missing cells go.
#pragma once

#include <array>

#include "learn/id3.hpp"
#include "learn/split/histogram.hpp"
#include "model/condition.hpp"
#include "model/constraints.hpp"

namespace id3 {

// The sufficient statistics of a branch's filled cells.
template <Statistic S>
struct Branch {
    typename S::Sum sum{};
    typename S::Terms terms = 0;
    typename S::Terms terms_with_missing = 0;  // if the column's missing cells joined it

    [[nodiscard]] RowCount rows() const { return S::rows_in(sum); }
};

// For information_gain. The sums are those of scaled_entropy, kept up to date as rows move.
template <Statistic S>
ScaledImpurity impurity(const S& statistic, const Branch<S>& branch) {
    return statistic.impurity(branch.sum, branch.terms);
}

constexpr ScaledImpurity no_split = std::numeric_limits<ScaledImpurity>::max();

template <Statistic S>
class Scorer {
public:
    using Sum = typename S::Sum;

    Scorer(const S& statistic, std::size_t classes, const GrowOptions& options)
        : statistic_(statistic), options_(options), missing_of_(classes) {}

    void start_node(ClassSums<S> classes);

    // Sets the column's missing cells aside, and returns the entries of the filled ones.
    ContingencyTable<S> start_column(ContingencyTable<S> entries, Code missing);

    // From now on, a cut of the column must move that class's share this way, if there is a direction.
    void require(std::optional<Direction> direction, ClassId rated) {
        direction_ = direction;
        rated_ = rated;
    }
    [[nodiscard]] std::optional<Direction> direction() const { return direction_; }
    [[nodiscard]] ClassId rated() const { return rated_; }

    [[nodiscard]] const S& statistic() const { return statistic_; }
    [[nodiscard]] const GrowOptions& options() const { return options_; }
    [[nodiscard]] ClassSums<S> node_classes() const { return node_classes_; }
    [[nodiscard]] Sum node_sum() const { return node_sum_; }
    [[nodiscard]] ScaledImpurity node_impurity() const { return node_impurity_; }
    [[nodiscard]] ScaledImpurity tolerance() const { return tolerance_; }
    [[nodiscard]] RowCount missing_rows() const { return missing_.rows(); }
    [[nodiscard]] Sum filled_part(const ClassSum<S>& whole) const {
        return whole.sum - missing_of_[whole.label];
    }
    [[nodiscard]] std::size_t classes() const { return missing_of_.size(); }

    [[nodiscard]] bool is_lower(ScaledImpurity value, ScaledImpurity best) const {
        return value < best - tolerance_;
    }

    // The MDL penalty for naming one of `choices`, which is log2(choices) bits, divided by `parts`. Gini's
    // maximum for two classes is half of entropy's, so a bit is worth half there.
    [[nodiscard]] ScaledImpurity mdl_penalty(RowCount choices, int parts = 1) const {
        return statistic_.bits_to_choose(choices, node_sum_) / parts /
               (options_.criterion == Criterion::gini ? 2 : 1);
    }

    [[nodiscard]] Branch<S> empty_branch() const { return {{}, 0, missing_.terms}; }
    [[nodiscard]] Branch<S> branch_of_all_filled() const;

    // Gives a branch the rows of a class that it does not have yet.
    void add(Branch<S>& branch, ClassId label, Sum sum) const {
        branch.sum += sum;
        branch.terms += statistic_.term(sum);
        if (missing_.rows() > 0) branch.terms_with_missing += change_with_missing(label, {}, sum);
    }

    [[nodiscard]] typename S::Terms change_with_missing(ClassId label, Sum before, Sum after) const {
        const Sum missing = missing_of_[label];
        return statistic_.term(after + missing) - statistic_.term(before + missing);
    }

    [[nodiscard]] ScaledImpurity impurity_of(const Branch<S>& branch) const {
        return impurity(statistic_, branch);
    }
    [[nodiscard]] ScaledImpurity impurity_with_missing(const Branch<S>& branch) const {
        return statistic_.impurity(branch.sum + missing_.sum, branch.terms_with_missing);
    }

    // The impurity that a binary split leaves, with the missing cells where `score` would put them, plus any
    // penalty for that. The least remainder is the greatest gain. It is no_split if the rows are too few.
    [[nodiscard]] ScaledImpurity remainder(const Branch<S>& first, const Branch<S>& second) const {
        if (missing_.rows() != 0) [[unlikely]] {
            return first.rows() >= second.rows() ? remainder_with_missing(first, second)
                                                 : remainder_with_missing(second, first);
        }
        if (std::min(first.rows(), second.rows()) < options_.min_rows) return no_split;
        return impurity_of(first) + impurity_of(second);
    }

    // A lower bound on `remainder` that is concave in the counts, since it ignores which branch is the larger
    // and how few rows either has.
    [[nodiscard]] ScaledImpurity min_remainder(const Branch<S>& first, const Branch<S>& second) const {
        const ScaledImpurity of_first = impurity_of(first);
        const ScaledImpurity of_second = impurity_of(second);
        if (missing_.rows() == 0) return of_first + of_second;
        const ScaledImpurity joined =
            std::min(impurity_with_missing(first) + of_second, of_first + impurity_with_missing(second));
        if (!has_room_beside(2) && !separates_missing()) return joined;
        return std::min(joined, of_first + of_second + impurity_of(missing_) + move_penalty_);
    }

    // Scores a split, with the missing cells in the branch that suits them best. Empty if no choice leaves
    // two branches of enough rows.
    [[nodiscard]] std::optional<Score> score(std::span<const Branch<S>> branches) const {
        return score(branches, information_gain(statistic_, node_impurity_, branches));
    }

    // The same, given the gain with the missing cells in no branch. Without any, the `terms` are not read.
    [[nodiscard]] std::optional<Score> score(std::span<const Branch<S>> branches,
                                             ScaledImpurity filled_gain) const;

private:
    // The penalty for moving the missing cells is two bits. A free choice of their branch fits noise, and
    // costs about half a point of accuracy.
    static constexpr RowCount choices_to_move_missing = 4;

    // Pure, so that a scan need not reload its state around a call that it may never make.
    [[nodiscard, gnu::pure]] ScaledImpurity remainder_with_missing(const Branch<S>& larger,
                                                                   const Branch<S>& smaller) const;
    // Whether a binary split may give the missing cells a third branch, in place of this one. If they
    // outnumber its own rows and differ from them, its rule would credit the wrong cause.
    [[nodiscard]] bool may_separate(const Branch<S>& host) const {
        return separates_missing() && host.rows() >= options_.min_rows && missing_.rows() > host.rows();
    }
    [[nodiscard]] bool separates_missing() const {
        return options_.separates_missing && options_.max_branches > 2;
    }
    [[nodiscard]] bool has_room_beside(std::size_t branches) const {
        return branches < (options_.splits == Splits::binary ? 2 : options_.max_branches);
    }

    S statistic_;
    const GrowOptions& options_;
    ScaledImpurity move_penalty_ = 0;
    ScaledImpurity separation_penalty_ = 0;
    ClassSums<S> node_classes_;
    Sum node_sum_{};
    ScaledImpurity node_impurity_ = 0;
    ScaledImpurity tolerance_ = 0;
    std::optional<Direction> direction_;
    ClassId rated_ = 0;
    Branch<S> missing_;
    std::vector<Sum> missing_of_;  // by class
    std::vector<ClassId> missing_labels_;
};

template <Statistic S>
void Scorer<S>::start_node(ClassSums<S> classes) {
    node_classes_ = classes;
    node_sum_ = total_of(classes);
    node_impurity_ = impurity(statistic_, classes);
    tolerance_ = statistic_.tolerance(node_sum_);
}

template <Statistic S>
ContingencyTable<S> Scorer<S>::start_column(ContingencyTable<S> entries, Code missing) {
    for (const ClassId label : missing_labels_) missing_of_[label] = {};
    missing_labels_.clear();
    missing_ = {};
    for (; !entries.empty() && entries.back().code == missing; entries = entries.first(entries.size() - 1)) {
        const TableEntry<S>& entry = entries.back();
        missing_of_[entry.label] = entry.sum;
        missing_labels_.push_back(entry.label);
        missing_.sum += entry.sum;
        missing_.terms += statistic_.term(entry.sum);
    }
    if (missing_labels_.empty()) return entries;
    move_penalty_ = mdl_penalty(choices_to_move_missing);
    separation_penalty_ = bits_to_separate_missing * mdl_penalty(2);
    return entries;
}

template <Statistic S>
Branch<S> Scorer<S>::branch_of_all_filled() const {
    Branch<S> branch = empty_branch();
    for (const ClassSum<S>& whole : node_classes_) add(branch, whole.label, filled_part(whole));
    return branch;
}

template <Statistic S>
ScaledImpurity Scorer<S>::remainder_with_missing(const Branch<S>& larger, const Branch<S>& smaller) const {
    const auto is_enough = [&](RowCount rows) { return rows >= options_.min_rows; };
    if (smaller.rows() == 0 || !is_enough(larger.rows())) return no_split;
    // A move must gain more than its penalty, so it loses a tie with any split that makes none.
    const ScaledImpurity penalty = move_penalty_ + 2 * tolerance_ + 1;
    const ScaledImpurity of_larger = impurity_of(larger);
    const ScaledImpurity of_smaller = impurity_of(smaller);

    ScaledImpurity least = is_enough(smaller.rows()) ? impurity_with_missing(larger) + of_smaller : no_split;
    const ScaledImpurity moved = is_enough(smaller.rows() + missing_.rows())
                                     ? of_larger + impurity_with_missing(smaller) + penalty
                                     : no_split;
    const ScaledImpurity apart = of_larger + of_smaller + impurity_of(missing_) + penalty;
    const Branch<S>& host = moved < least ? smaller : larger;
    least = std::min(least, moved);
    if (has_room_beside(2) && is_enough(std::max(smaller.rows(), missing_.rows())))
        return std::min(least, apart);
    if (may_separate(host)) return std::min(least, apart + separation_penalty_);
    return least;
}

template <Statistic S>
std::optional<Score> Scorer<S>::score(std::span<const Branch<S>> branches, ScaledImpurity filled_gain) const {
    const auto is_enough = [&](RowCount rows) { return rows >= options_.min_rows ? 1 : 0; };
    Score filled{.gain = filled_gain, .split_info = statistic_.n_log_n(node_sum_)};
    int large_enough = 0;
    for (const Branch<S>& branch : branches) {
        filled.split_info -= statistic_.n_log_n(branch.sum);
        large_enough += is_enough(branch.rows());
    }
    if (branches.size() > options_.max_branches) return std::nullopt;
    if (missing_.rows() == 0) return large_enough >= 2 ? std::optional(filled) : std::nullopt;

    std::optional<Score> best;
    const auto try_placing = [&](BranchId place, ScaledImpurity penalty) {
        const Branch<S> host = place < branches.size() ? branches[place] : empty_branch();
        if (large_enough - is_enough(host.rows()) + is_enough(host.rows() + missing_.rows()) < 2) return;
        const ScaledImpurity gain = filled.gain + impurity_of(host) - impurity_with_missing(host) - penalty;
        if (best && !is_lower(best->gain, gain)) return;
        const ScaledImpurity split_info =
            filled.split_info + statistic_.n_log_n(host.sum) - statistic_.n_log_n(host.sum + missing_.sum);
        best = {.gain = gain,
                .missing_penalty = penalty,
                .split_info = split_info,
                .missing_branch = place,
                .is_last_resort = penalty > 0 && !is_lower(0, gain)};
    };
    const auto largest =
        static_cast<BranchId>(std::ranges::max_element(branches, {}, &Branch<S>::rows) - branches.begin());
    try_placing(largest, 0);
    for (BranchId place = 0; place < branches.size(); ++place) try_placing(place, move_penalty_);
    const auto own = static_cast<BranchId>(branches.size());
    if (has_room_beside(own)) {
        try_placing(own, move_penalty_);
    } else if (best && may_separate(branches[best->missing_branch.value()])) {
        try_placing(own, move_penalty_ + separation_penalty_);
    }
    return best;
}

// Two branches between which a search moves rows, with their impurities updated incrementally. All filled
// cells start in the second. This is the inner loop: as a local variable, it stays in registers.
template <Statistic S>
class TwoBranches {
public:
    // One class's sums in the two branches. The terms are cached, since each costs a logarithm or a look-up.
    struct Parts {
        std::array<typename S::Sum, 2> sums{};
        std::array<typename S::Terms, 2> terms{};
    };
    using Scratch = std::vector<Parts>;

    TwoBranches(const Scorer<S>& scorer, Scratch& scratch)
        : scorer_(scorer),
          statistic_(scorer.statistic()),
          has_missing_(scorer.missing_rows() > 0),
          first_(scorer.empty_branch()),
          second_(scorer.branch_of_all_filled()) {
        scratch.resize(scorer.classes());
        by_class_ = scratch.data();
        for (const ClassSum<S>& whole : scorer.node_classes()) {
            const typename S::Sum filled = scorer.filled_part(whole);
            by_class_[whole.label] = {{typename S::Sum{}, filled}, {0, statistic_.term(filled)}};
        }
    }

    [[gnu::always_inline]] void move_to_first(const TableEntry<S>& entry) {
        Parts& own = by_class_[entry.label];
        update(first_, entry.label, own, 0, own.sums[0] + entry.sum);
        update(second_, entry.label, own, 1, own.sums[1] - entry.sum);
    }

    void move_to_second(const TableEntry<S>& entry) {
        move_to_first({entry.code, entry.label, typename S::Sum{} - entry.sum});
    }

    [[nodiscard]] Branch<S> first() const { return first_; }
    [[nodiscard]] Branch<S> second() const { return second_; }
    [[nodiscard]] ScaledImpurity impurity_of_first() const {
        return statistic_.impurity(first_.sum, first_.terms);
    }
    [[nodiscard]] ScaledImpurity impurity_of_second() const {
        return statistic_.impurity(second_.sum, second_.terms);
    }

    // Whether the filled cells keep to the column's direction, if the first branch has the lower ones.
    [[nodiscard]] bool keeps_direction() const {
        if (!scorer_.direction()) return true;
        const Parts& rated = by_class_[scorer_.rated()];
        return follows(*scorer_.direction(), S::share(rated.sums[0], first_.sum),
                       S::share(rated.sums[1], second_.sum));
    }

    // As Scorer::remainder.
    [[nodiscard]] ScaledImpurity remainder() const {
        if (has_missing_) return scorer_.remainder(first(), second());
        return std::min(first_.rows(), second_.rows()) < min_rows_
                   ? no_split
                   : impurity_of_first() + impurity_of_second();
    }

private:
    [[gnu::always_inline]] void update(Branch<S>& branch, ClassId label, Parts& own, std::size_t side,
                                       const typename S::Sum& sum) {
        const typename S::Terms term = statistic_.term(sum);
        if (has_missing_)
            branch.terms_with_missing += scorer_.change_with_missing(label, own.sums[side], sum);
        branch.sum += sum - own.sums[side];
        branch.terms += term - own.terms[side];
        own.sums[side] = sum;
        own.terms[side] = term;
    }

    const Scorer<S>& scorer_;
    S statistic_;
    bool has_missing_;
    std::size_t min_rows_ = scorer_.options().min_rows;
    Branch<S> first_;
    Branch<S> second_;
    Parts* by_class_ = nullptr;
};

}  // namespace id3
