// Two branches, of which the first takes a column's tallies one by one, in order. This is the search's inner
// loop.
#pragma once

#include "learn/split/scorer.hpp"

namespace id3 {

// Make it a local variable, so that the branches stay in registers.
template <Statistic S>
class Sweep {
public:
    // Of one class, in the first branch and the second. Terms are kept, since they cost a logarithm or a
    // look-up.
    struct Parts {
        std::array<typename S::Sum, 2> sums{};
        std::array<typename S::Terms, 2> terms{};
    };
    using Scratch = std::vector<Parts>;

    Sweep(const Scorer<S>& scorer, Scratch& scratch)
        : scorer_(scorer),
          statistic_(scorer.statistic()),
          has_missing_(scorer.missing_rows() > 0),
          below_(scorer.empty_branch()),
          above_(scorer.branch_of_all_filled()) {
        scratch.resize(scorer.classes());
        by_class_ = scratch.data();
        for (const ClassSum<S>& whole : scorer.node_classes()) {
            const typename S::Sum filled = scorer.filled_part(whole);
            by_class_[whole.label] = {{typename S::Sum{}, filled}, {0, statistic_.term(filled)}};
        }
    }

    [[gnu::always_inline]] void pass(const Tally<S>& tally) {
        Parts& own = by_class_[tally.label];
        restate(below_, tally.label, own, 0, own.sums[0] + tally.sum);
        restate(above_, tally.label, own, 1, own.sums[1] - tally.sum);
    }

    void take_back(const Tally<S>& tally) { pass({tally.code, tally.label, typename S::Sum{} - tally.sum}); }

    [[nodiscard]] Branch<S> below() const { return below_; }
    [[nodiscard]] Branch<S> above() const { return above_; }
    [[nodiscard]] ScaledImpurity impurity_below() const {
        return statistic_.impurity(below_.sum, below_.terms);
    }
    [[nodiscard]] ScaledImpurity impurity_above() const {
        return statistic_.impurity(above_.sum, above_.terms);
    }

    // As Scorer::remainder.
    [[nodiscard]] ScaledImpurity remainder() const {
        if (has_missing_) return scorer_.remainder(below(), above());
        return std::min(below_.rows(), above_.rows()) < min_rows_ ? no_split
                                                                  : impurity_below() + impurity_above();
    }

private:
    [[gnu::always_inline]] void restate(Branch<S>& branch, ClassId label, Parts& own, std::size_t side,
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
    Branch<S> below_;
    Branch<S> above_;
    Parts* by_class_ = nullptr;
};

}  // namespace id3
