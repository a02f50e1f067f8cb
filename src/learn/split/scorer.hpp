// Scores ways of dividing one column's values at one node, and decides where its missing cells go.
#pragma once

#include <array>

#include "learn/split/grow_options.hpp"
#include "learn/tally/tally.hpp"
#include "model/shape/split.hpp"

namespace id3 {

// A branch's filled cells, boiled down to what its impurity needs.
template <Statistic S>
struct Branch {
    typename S::Sum sum{};
    typename S::Terms terms = 0;
    typename S::Terms terms_with_missing = 0;  // if the column's missing cells joined it

    [[nodiscard]] RowCount rows() const { return S::rows_in(sum); }
};

struct Score {
    ScaledImpurity gain = 0;  // after the charges, which are for the split's freedom in fitting the rows
    ScaledImpurity missing_charge = 0;
    ScaledImpurity choice_charge = 0;  // for picking the threshold or the group
    ScaledImpurity split_info = 0;     // the entropy of the branch sizes, which gain ratio divides by
    std::optional<BranchId> missing_branch{};
    bool is_last_resort = false;  // it needs a move of the missing cells that does not pay its charge

    [[nodiscard]] ScaledImpurity gain_before_charges() const {
        return std::max<ScaledImpurity>(gain + missing_charge + choice_charge, 0);
    }

    // A last resort loses to any other split. Gains within `tolerance` are a tie.
    [[nodiscard]] bool beats(const Score& other, ScaledImpurity tolerance) const {
        return is_last_resort == other.is_last_resort ? gain > other.gain + tolerance : other.is_last_resort;
    }
};

constexpr ScaledImpurity no_split = std::numeric_limits<ScaledImpurity>::max();

template <Statistic S>
class Scorer {
public:
    using Sum = typename S::Sum;

    Scorer(const S& statistic, std::size_t classes, const GrowOptions& options)
        : statistic_(statistic), options_(options), missing_of_(classes) {}

    void start_node(ClassSums<S> classes);

    // Sets the column's missing cells aside, and returns the tallies of the filled ones.
    Tallies<S> start_column(Tallies<S> tallies, Code missing);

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

    // For picking one of so many, divided by `parts`. Gini's maximum for two classes is half of
    // entropy's, so a bit is worth half there.
    [[nodiscard]] ScaledImpurity charge_to_choose(RowCount choices, int parts = 1) const {
        return statistic_.bits_to_choose(choices, node_sum_) / parts /
               (options_.criterion == Criterion::gini ? 2 : 1);
    }

    [[nodiscard]] Branch<S> empty_branch() const { return {{}, 0, missing_.terms}; }
    [[nodiscard]] Branch<S> branch_of_all_filled() const;

    // Updates a branch whose rows of one class go from `before` to `after`.
    void change(Branch<S>& branch, ClassId label, Sum before, Sum after) const {
        branch.sum += after - before;
        branch.terms += statistic_.term(after) - statistic_.term(before);
        if (missing_.rows() > 0) branch.terms_with_missing += change_with_missing(label, before, after);
    }
    [[nodiscard]] typename S::Terms change_with_missing(ClassId label, Sum before, Sum after) const {
        const Sum missing = missing_of_[label];
        return statistic_.term(after + missing) - statistic_.term(before + missing);
    }

    [[nodiscard]] ScaledImpurity impurity_of(const Branch<S>& branch) const {
        return statistic_.impurity(branch.sum, branch.terms);
    }
    [[nodiscard]] ScaledImpurity impurity_with_missing(const Branch<S>& branch) const {
        return statistic_.impurity(branch.sum + missing_.sum, branch.terms_with_missing);
    }

    // The impurity that a split in two leaves, with the missing cells where `score` would put them, plus any
    // charge for that. The least remainder is the greatest gain. It is no_split if the rows are too few.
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
    [[nodiscard]] ScaledImpurity least_remainder(const Branch<S>& first, const Branch<S>& second) const {
        const ScaledImpurity of_first = impurity_of(first);
        const ScaledImpurity of_second = impurity_of(second);
        if (missing_.rows() == 0) return of_first + of_second;
        const ScaledImpurity joined =
            std::min(impurity_with_missing(first) + of_second, of_first + impurity_with_missing(second));
        if (!has_room_beside(2)) return joined;
        return std::min(joined, of_first + of_second + impurity_of(missing_) + move_charge_);
    }

    // The node's entropy less that of its branches, each weighted by its rows; or the same in gini.
    // Any missing cells are in no branch yet.
    [[nodiscard]] ScaledImpurity information_gain(std::span<const Branch<S>> branches) const {
        ScaledImpurity gain = node_impurity_;
        for (const Branch<S>& branch : branches) gain -= impurity_of(branch);
        return gain;
    }

    // Places the missing cells. Empty if no placing leaves two branches of enough rows.
    [[nodiscard]] std::optional<Score> score(std::span<const Branch<S>> branches) const;

private:
    // Two bits. A free choice of branch for the missing cells fits noise, and costs about half a point of
    // accuracy.
    static constexpr RowCount choices_to_move_missing = 4;

    // Pure, so that a scan need not reload its state around a call that it may never make.
    [[nodiscard, gnu::pure]] ScaledImpurity remainder_with_missing(const Branch<S>& larger,
                                                                   const Branch<S>& smaller) const;
    [[nodiscard]] bool has_room_beside(std::size_t branches) const {
        return branches < (options_.splits == Splits::binary ? 2 : options_.max_branches);
    }

    S statistic_;
    const GrowOptions& options_;
    ScaledImpurity move_charge_ = 0;
    ClassSums<S> node_classes_;
    Sum node_sum_{};
    ScaledImpurity node_impurity_ = 0;
    ScaledImpurity tolerance_ = 0;
    Branch<S> missing_;
    std::vector<Sum> missing_of_;  // by class
    std::vector<ClassId> missing_labels_;
};

// Two branches between which a search moves rows. All filled cells start in the second.
template <Statistic S>
class TwoBranches {
public:
    void reset(const Scorer<S>& scorer) {
        sums_of_.resize(scorer.classes());
        for (const ClassSum<S>& whole : scorer.node_classes())
            sums_of_[whole.label] = {Sum{}, scorer.filled_part(whole)};
        branches_ = {scorer.empty_branch(), scorer.branch_of_all_filled()};
    }

    void move(const Scorer<S>& scorer, Tallies<S> tallies, std::size_t to) {
        for (const Tally<S>& tally : tallies) {
            Sum& source = sums_of_[tally.label][1 - to];
            Sum& target = sums_of_[tally.label][to];
            scorer.change(branches_[1 - to], tally.label, source, source - tally.sum);
            scorer.change(branches_[to], tally.label, target, target + tally.sum);
            source -= tally.sum;
            target += tally.sum;
        }
    }

    [[nodiscard]] const std::array<Branch<S>, 2>& branches() const { return branches_; }
    [[nodiscard]] ScaledImpurity remainder(const Scorer<S>& scorer) const {
        return scorer.remainder(branches_[0], branches_[1]);
    }

private:
    using Sum = typename S::Sum;

    std::array<Branch<S>, 2> branches_;
    std::vector<std::array<Sum, 2>> sums_of_;  // by class, then side
};

template <Statistic S>
void Scorer<S>::start_node(ClassSums<S> classes) {
    node_classes_ = classes;
    node_sum_ = total_of(classes);
    typename S::Terms terms = 0;
    for (const ClassSum<S>& each : classes) terms += statistic_.term(each.sum);
    node_impurity_ = statistic_.impurity(node_sum_, terms);
    tolerance_ = statistic_.tolerance(node_sum_);
}

template <Statistic S>
Tallies<S> Scorer<S>::start_column(Tallies<S> tallies, Code missing) {
    for (const ClassId label : missing_labels_) missing_of_[label] = {};
    missing_labels_.clear();
    missing_ = {};
    for (; !tallies.empty() && tallies.back().code == missing; tallies = tallies.first(tallies.size() - 1)) {
        const Tally<S>& tally = tallies.back();
        missing_of_[tally.label] = tally.sum;
        missing_labels_.push_back(tally.label);
        missing_.sum += tally.sum;
        missing_.terms += statistic_.term(tally.sum);
    }
    if (!missing_labels_.empty()) move_charge_ = charge_to_choose(choices_to_move_missing);
    return tallies;
}

template <Statistic S>
Branch<S> Scorer<S>::branch_of_all_filled() const {
    Branch<S> branch = empty_branch();
    for (const ClassSum<S>& whole : node_classes_) change(branch, whole.label, {}, filled_part(whole));
    return branch;
}

template <Statistic S>
ScaledImpurity Scorer<S>::remainder_with_missing(const Branch<S>& larger, const Branch<S>& smaller) const {
    const auto is_enough = [&](RowCount rows) { return rows >= options_.min_rows; };
    if (smaller.rows() == 0 || !is_enough(larger.rows())) return no_split;
    // A move must gain more than its charge, so it loses a tie with any split that makes none.
    const ScaledImpurity charge = move_charge_ + 2 * tolerance_ + 1;
    const ScaledImpurity of_larger = impurity_of(larger);
    const ScaledImpurity of_smaller = impurity_of(smaller);

    ScaledImpurity least = is_enough(smaller.rows()) ? impurity_with_missing(larger) + of_smaller : no_split;
    if (is_enough(smaller.rows() + missing_.rows()))
        least = std::min(least, of_larger + impurity_with_missing(smaller) + charge);
    if (has_room_beside(2) && is_enough(std::max(smaller.rows(), missing_.rows())))
        least = std::min(least, of_larger + of_smaller + impurity_of(missing_) + charge);
    return least;
}

template <Statistic S>
std::optional<Score> Scorer<S>::score(std::span<const Branch<S>> branches) const {
    const auto is_enough = [&](RowCount rows) { return rows >= options_.min_rows ? 1 : 0; };
    Score filled{.gain = information_gain(branches), .split_info = statistic_.n_log_n(node_sum_)};
    int large_enough = 0;
    for (const Branch<S>& branch : branches) {
        filled.split_info -= statistic_.n_log_n(branch.sum);
        large_enough += is_enough(branch.rows());
    }
    if (branches.size() > options_.max_branches) return std::nullopt;
    if (missing_.rows() == 0) return large_enough >= 2 ? std::optional(filled) : std::nullopt;

    std::optional<Score> best;
    const auto try_placing = [&](BranchId place, ScaledImpurity charge) {
        const Branch<S> host = place < branches.size() ? branches[place] : empty_branch();
        if (large_enough - is_enough(host.rows()) + is_enough(host.rows() + missing_.rows()) < 2) return;
        const ScaledImpurity gain = filled.gain + impurity_of(host) - impurity_with_missing(host) - charge;
        if (best && !is_lower(best->gain, gain)) return;
        const ScaledImpurity split_info =
            filled.split_info + statistic_.n_log_n(host.sum) - statistic_.n_log_n(host.sum + missing_.sum);
        best = {.gain = gain,
                .missing_charge = charge,
                .split_info = split_info,
                .missing_branch = place,
                .is_last_resort = charge > 0 && !is_lower(0, gain)};
    };
    const auto largest =
        static_cast<BranchId>(std::ranges::max_element(branches, {}, &Branch<S>::rows) - branches.begin());
    try_placing(largest, 0);
    for (BranchId place = 0; place < branches.size(); ++place) try_placing(place, move_charge_);
    if (has_room_beside(branches.size())) try_placing(static_cast<BranchId>(branches.size()), move_charge_);
    return best;
}

}  // namespace id3
