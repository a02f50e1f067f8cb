#include "learn/split/scorer.hpp"

namespace id3 {
namespace {

// A free choice of branch for the missing cells fits noise, and costs about half a point of accuracy.
constexpr int bits_to_move_missing = 2;

}  // namespace

Scorer::Scorer(const Features& features, const GrowOptions& options)
    : impurity_(features.logs(), options.criterion),
      options_(options),
      move_charge_(impurity_.charge_for(impurity_.bits(bits_to_move_missing))),
      missing_of_(features.classes()) {}

void Scorer::start_node(ClassCounts counts) {
    node_counts_ = counts;
    node_rows_ = total_rows(counts);
    node_impurity_ = impurity_.of(counts);
    tolerance_ = impurity_.tolerance(node_rows_);
}

Tallies Scorer::start_column(Tallies tallies, Code missing) {
    for (const ClassId label : missing_labels_) missing_of_[label] = 0;
    missing_labels_.clear();
    missing_ = {};
    for (; !tallies.empty() && tallies.back().code == missing; tallies = tallies.first(tallies.size() - 1)) {
        const Tally& tally = tallies.back();
        missing_of_[tally.label] = tally.rows;
        missing_labels_.push_back(tally.label);
        missing_.rows += tally.rows;
        missing_.terms += impurity_.term(tally.rows);
    }
    return tallies;
}

Branch Scorer::branch_of_all_filled() const {
    Branch branch = empty_branch();
    for (const ClassCount& count : node_counts_) change(branch, count.label, 0, filled_rows(count));
    return branch;
}

ScaledImpurity Scorer::remainder_with_missing(const Branch& larger, const Branch& smaller) const {
    const auto is_enough = [&](RowCount rows) { return rows >= options_.min_rows; };
    if (smaller.rows == 0 || !is_enough(larger.rows)) return no_split;
    // A move must gain more than its charge, so it loses a tie with any split that makes none.
    const ScaledImpurity charge = move_charge_ + 2 * tolerance_ + 1;
    const ScaledImpurity of_larger = impurity_of(larger);
    const ScaledImpurity of_smaller = impurity_of(smaller);

    ScaledImpurity least = is_enough(smaller.rows) ? impurity_with_missing(larger) + of_smaller : no_split;
    if (is_enough(smaller.rows + missing_.rows))
        least = std::min(least, of_larger + impurity_with_missing(smaller) + charge);
    if (has_room_beside(2) && is_enough(std::max(smaller.rows, missing_.rows)))
        least = std::min(least, of_larger + of_smaller + impurity_of(missing_) + charge);
    return least;
}

std::optional<Score> Scorer::score(std::span<const Branch> branches) const {
    const auto is_enough = [&](RowCount rows) { return rows >= options_.min_rows ? 1 : 0; };
    Score filled{.gain = information_gain(branches), .split_info = impurity_.n_log_n(node_rows_)};
    int large_enough = 0;
    for (const Branch& branch : branches) {
        filled.split_info -= impurity_.n_log_n(branch.rows);
        large_enough += is_enough(branch.rows);
    }
    if (branches.size() > options_.max_branches) return std::nullopt;
    if (missing_.rows == 0) return large_enough >= 2 ? std::optional(filled) : std::nullopt;

    std::optional<Score> best;
    const auto try_placing = [&](BranchId place, ScaledImpurity charge) {
        const Branch host = place < branches.size() ? branches[place] : empty_branch();
        if (large_enough - is_enough(host.rows) + is_enough(host.rows + missing_.rows) < 2) return;
        const ScaledImpurity gain = filled.gain + impurity_of(host) - impurity_with_missing(host) - charge;
        if (best && !is_lower(best->gain, gain)) return;
        const ScaledImpurity split_info =
            filled.split_info + impurity_.n_log_n(host.rows) - impurity_.n_log_n(host.rows + missing_.rows);
        best = {.gain = gain,
                .missing_charge = charge,
                .split_info = split_info,
                .missing_branch = place,
                .is_last_resort = charge > 0 && !is_lower(0, gain)};
    };
    const auto largest =
        static_cast<BranchId>(std::ranges::max_element(branches, {}, &Branch::rows) - branches.begin());
    try_placing(largest, 0);
    for (BranchId place = 0; place < branches.size(); ++place) try_placing(place, move_charge_);
    if (has_room_beside(branches.size())) try_placing(static_cast<BranchId>(branches.size()), move_charge_);
    return best;
}

}  // namespace id3
