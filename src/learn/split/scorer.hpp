// Scores ways of dividing one column's values at one node, and decides where its missing cells go.
#pragma once

#include <array>

#include "learn/split/grow_options.hpp"
#include "learn/split/tally.hpp"
#include "model/shape/split.hpp"

namespace id3 {

// A branch's filled cells, boiled down to what its impurity needs.
struct Branch {
    RowCount rows = 0;
    ScaledImpurity terms = 0;
    ScaledImpurity terms_with_missing = 0;  // if the column's missing cells joined it
};

struct Score {
    ScaledImpurity gain = 0;  // after the charges, which are for the split's freedom in fitting the rows
    ScaledImpurity missing_charge = 0;
    ScaledImpurity threshold_charge = 0;
    ScaledImpurity split_info = 0;  // the entropy of the branch sizes, which gain ratio divides by
    std::optional<BranchId> missing_branch{};
    bool is_last_resort = false;  // it needs a move of the missing cells that does not pay its charge

    // A last resort loses to any other split. Gains within `tolerance` are a tie.
    [[nodiscard]] bool beats(const Score& other, ScaledImpurity tolerance) const {
        return is_last_resort == other.is_last_resort ? gain > other.gain + tolerance : other.is_last_resort;
    }
};

constexpr ScaledImpurity no_split = std::numeric_limits<ScaledImpurity>::max();

class Scorer {
public:
    Scorer(const Features& features, const GrowOptions& options);

    void start_node(ClassCounts counts);

    // Sets the column's missing cells aside, and returns the tallies of the filled ones.
    Tallies start_column(Tallies tallies, Code missing);

    [[nodiscard]] const Impurity& impurity() const { return impurity_; }
    [[nodiscard]] const GrowOptions& options() const { return options_; }
    [[nodiscard]] ClassCounts node_counts() const { return node_counts_; }
    [[nodiscard]] RowCount node_rows() const { return node_rows_; }
    [[nodiscard]] ScaledImpurity node_impurity() const { return node_impurity_; }
    [[nodiscard]] ScaledImpurity tolerance() const { return tolerance_; }
    [[nodiscard]] RowCount missing_rows() const { return missing_.rows; }
    [[nodiscard]] RowCount filled_rows(const ClassCount& count) const {
        return count.rows - missing_of_[count.label];
    }
    [[nodiscard]] std::size_t classes() const { return missing_of_.size(); }

    [[nodiscard]] bool is_lower(ScaledImpurity value, ScaledImpurity best) const {
        return value < best - tolerance_;
    }

    [[nodiscard]] Branch empty_branch() const { return {0, 0, missing_.terms}; }
    [[nodiscard]] Branch branch_of_all_filled() const;

    // Updates a branch whose rows of one class go from `before` to `after`.
    void change(Branch& branch, ClassId label, RowCount before, RowCount after) const {
        branch.rows += after - before;
        branch.terms += impurity_.term(after) - impurity_.term(before);
        if (missing_.rows == 0) return;
        const RowCount missing = missing_of_[label];
        branch.terms_with_missing += impurity_.term(after + missing) - impurity_.term(before + missing);
    }

    [[nodiscard]] ScaledImpurity impurity_of(const Branch& branch) const {
        return impurity_.of(branch.rows, branch.terms);
    }
    [[nodiscard]] ScaledImpurity impurity_with_missing(const Branch& branch) const {
        return impurity_.of(branch.rows + missing_.rows, branch.terms_with_missing);
    }

    // The impurity that a split in two leaves, with the missing cells where `score` would put them, plus any
    // charge for that. The least remainder is the greatest gain. It is no_split if the rows are too few.
    [[nodiscard]] ScaledImpurity remainder(const Branch& first, const Branch& second) const {
        if (missing_.rows != 0) [[unlikely]] {
            return first.rows >= second.rows ? remainder_with_missing(first, second)
                                             : remainder_with_missing(second, first);
        }
        if (std::min(first.rows, second.rows) < options_.min_rows) return no_split;
        return impurity_of(first) + impurity_of(second);
    }

    // A lower bound on `remainder` that is concave in the counts, since it ignores which branch is the larger
    // and how few rows either has.
    [[nodiscard]] ScaledImpurity least_remainder(const Branch& first, const Branch& second) const {
        const ScaledImpurity of_first = impurity_of(first);
        const ScaledImpurity of_second = impurity_of(second);
        if (missing_.rows == 0) return of_first + of_second;
        const ScaledImpurity joined =
            std::min(impurity_with_missing(first) + of_second, of_first + impurity_with_missing(second));
        if (!has_room_beside(2)) return joined;
        return std::min(joined, of_first + of_second + impurity_of(missing_) + move_charge_);
    }

    // The node's entropy less that of its branches, each weighted by its rows; or the same in gini.
    // Any missing cells are in no branch yet.
    [[nodiscard]] ScaledImpurity information_gain(std::span<const Branch> branches) const {
        ScaledImpurity gain = node_impurity_;
        for (const Branch& branch : branches) gain -= impurity_of(branch);
        return gain;
    }

    // Places the missing cells. Empty if no placing leaves two branches of enough rows.
    [[nodiscard]] std::optional<Score> score(std::span<const Branch> branches) const;

private:
    // Pure, so that a scan need not reload its state around a call that it may never make.
    [[nodiscard, gnu::pure]] ScaledImpurity remainder_with_missing(const Branch& larger,
                                                                   const Branch& smaller) const;
    [[nodiscard]] bool has_room_beside(std::size_t branches) const {
        return branches < (options_.splits == Splits::binary ? 2 : options_.max_branches);
    }

    Impurity impurity_;
    const GrowOptions& options_;
    ScaledImpurity move_charge_;
    ClassCounts node_counts_;
    RowCount node_rows_ = 0;
    ScaledImpurity node_impurity_ = 0;
    ScaledImpurity tolerance_ = 0;
    Branch missing_;
    std::vector<RowCount> missing_of_;  // by class
    std::vector<ClassId> missing_labels_;
};

// Two branches between which a search moves rows. All filled cells start in the second.
class TwoBranches {
public:
    void reset(const Scorer& scorer) {
        rows_of_.resize(scorer.classes());
        for (const ClassCount& count : scorer.node_counts())
            rows_of_[count.label] = {0, scorer.filled_rows(count)};
        branches_ = {scorer.empty_branch(), scorer.branch_of_all_filled()};
    }

    void put(const Scorer& scorer, const Tally& tally, std::size_t side) {
        RowCount& rows = rows_of_[tally.label][side];
        scorer.change(branches_[side], tally.label, rows, rows + tally.rows);
        rows += tally.rows;
    }

    void take(const Scorer& scorer, const Tally& tally, std::size_t side) {
        RowCount& rows = rows_of_[tally.label][side];
        scorer.change(branches_[side], tally.label, rows, rows - tally.rows);
        rows -= tally.rows;
    }

    void move(const Scorer& scorer, Tallies tallies, std::size_t to) {
        for (const Tally& tally : tallies) {
            take(scorer, tally, 1 - to);
            put(scorer, tally, to);
        }
    }

    [[nodiscard]] const std::array<Branch, 2>& branches() const { return branches_; }
    [[nodiscard]] ScaledImpurity remainder(const Scorer& scorer) const {
        return scorer.remainder(branches_[0], branches_[1]);
    }

private:
    std::array<Branch, 2> branches_;
    std::vector<std::array<RowCount, 2>> rows_of_;  // by class, then side
};

}  // namespace id3
