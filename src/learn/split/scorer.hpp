// Scores ways of dividing one column's values at one node, and decides where its missing cells go.
#pragma once

#include <array>

#include "learn/split/grow_options.hpp"
#include "learn/split/tally.hpp"
#include "model/shape/split.hpp"

namespace id3 {

// A branch's filled cells, boiled down to what its cost needs.
struct Branch {
    Count rows = 0;
    Cost terms = 0;
    Cost terms_with_missing = 0;  // if the column's missing cells joined it
};

struct Score {
    Cost gain = 0;        // after the charge
    Cost charge = 0;      // for the freedom that the split had in fitting the rows
    Cost split_info = 0;  // the entropy of the branch sizes, which gain ratio divides by
    std::optional<BranchId> missing_branch{};
    bool is_last_resort = false;  // it needs a move of the missing cells that does not pay its charge
};

constexpr Cost no_split = std::numeric_limits<Cost>::max();

class Scorer {
public:
    Scorer(const Features& features, const GrowOptions& options)
        : impurity_(features.logs(), options.criterion), options_(options), missing_of_(features.classes()) {}

    void start_node(ClassCounts counts);

    // Sets the column's missing cells aside, and returns the tallies of the filled ones.
    Tallies start_column(Tallies tallies, Code missing);

    [[nodiscard]] const Impurity& impurity() const { return impurity_; }
    [[nodiscard]] const GrowOptions& options() const { return options_; }
    [[nodiscard]] ClassCounts node_counts() const { return node_counts_; }
    [[nodiscard]] Count node_rows() const { return node_rows_; }
    [[nodiscard]] Cost node_cost() const { return node_cost_; }
    [[nodiscard]] Count missing_rows() const { return missing_.rows; }
    [[nodiscard]] Count filled_rows(const ClassCount& count) const {
        return count.rows - missing_of_[count.label];
    }
    [[nodiscard]] std::size_t classes() const { return missing_of_.size(); }

    [[nodiscard]] bool is_lower(Cost cost, Cost best) const { return cost < best - tolerance_; }

    [[nodiscard]] Branch empty_branch() const { return {0, 0, missing_.terms}; }
    [[nodiscard]] Branch branch_of_all_filled() const;

    // Updates a branch whose rows of one class go from `before` to `after`.
    void change(Branch& branch, ClassId label, Count before, Count after) const {
        branch.rows += after - before;
        branch.terms += impurity_.term(after) - impurity_.term(before);
        if (missing_.rows == 0) return;
        const Count missing = missing_of_[label];
        branch.terms_with_missing += impurity_.term(after + missing) - impurity_.term(before + missing);
    }

    [[nodiscard]] Cost cost(const Branch& branch) const { return impurity_.cost(branch.rows, branch.terms); }
    [[nodiscard]] Cost cost_with_missing(const Branch& branch) const {
        return impurity_.cost(branch.rows + missing_.rows, branch.terms_with_missing);
    }

    // With the missing cells in the larger branch; no_split if either branch has too few rows.
    [[nodiscard]] Cost cost(const Branch& first, const Branch& second) const {
        const Count smaller = std::min(first.rows, second.rows);
        if (smaller < options_.min_rows) return no_split;
        if (missing_.rows == 0) return cost(first) + cost(second);
        return first.rows >= second.rows ? cost_with_missing(first) + cost(second)
                                         : cost(first) + cost_with_missing(second);
    }

    // Places the missing cells. Empty if no placing leaves two branches of enough rows.
    [[nodiscard]] std::optional<Score> score(std::span<const Branch> branches) const;

private:
    Impurity impurity_;
    const GrowOptions& options_;
    ClassCounts node_counts_;
    Count node_rows_ = 0;
    Cost node_cost_ = 0;
    Cost tolerance_ = 0;
    Branch missing_;
    std::vector<Count> missing_of_;  // by class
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
        Count& rows = rows_of_[tally.label][side];
        scorer.change(branches_[side], tally.label, rows, rows + tally.rows);
        rows += tally.rows;
    }

    void take(const Scorer& scorer, const Tally& tally, std::size_t side) {
        Count& rows = rows_of_[tally.label][side];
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
    [[nodiscard]] Cost cost(const Scorer& scorer) const { return scorer.cost(branches_[0], branches_[1]); }

private:
    std::array<Branch, 2> branches_;
    std::vector<std::array<Count, 2>> rows_of_;  // by class, then side
};

}  // namespace id3
