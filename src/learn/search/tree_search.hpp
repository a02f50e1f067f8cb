// Searches for the tree of least loss with a limited number of rules. Greedy growth takes the split that
// gains most at once; this lookahead search judges a split by the best tree found below it.
#pragma once

#include <functional>

#include "learn/grow/grow.hpp"
#include "learn/grow_options.hpp"
#include "learn/search/leaf_loss.hpp"
#include "learn/search/linked_tree.hpp"
#include "learn/split/features.hpp"
#include "model/condition.hpp"
#include "table/selection.hpp"

namespace id3 {

// A split that greedy growth rates highly, for the search to try.
struct Proposal {
    Split split;      // binary
    double gain = 0;  // over all its rows, so that different nodes compare
};

// At most `count` splits of the rows, the best first. Holds scratch memory, so each thread needs its own.
using SplitProposer = std::function<std::vector<Proposal>(Rows rows, std::size_t count)>;

// Proposes each column's best split. All three arguments must outlive the result.
SplitProposer proposer_for(const Features& features, const Selection& selection, const GrowOptions& options);

// With no limit on any of these, the search is exhaustive over the proposed splits.
struct SearchEffort {
    std::size_t splits_tried = 6;     // at a node, each with a greedy tree below it
    std::size_t splits_followed = 1;  // the best of those, whose branches are then searched in turn
    std::size_t spare_rules = 1;      // that a branch may use beyond its share
    // Both are in cells looked at, after which nothing new is tried.
    std::size_t work_at_root = 15'000'000;  // for trying every column there
    std::size_t work = 45'000'000;          // for all the rest
};

struct SearchTask {
    const Features& features;
    const Selection& rows;
    LeafLoss& leaf_loss;
    SplitProposer proposer;
    std::size_t max_rules = 0;
    std::size_t max_depth = limits::tree_depth;
    std::size_t min_rows = 1;
    double penalty_per_rule = 0;  // as a share of the least loss
    SearchEffort effort{};
    std::stop_token stop{};
};

// With its penalty, the result loses no more on the task's rows than `start`, which must keep to the task's
// limits.
LinkedTree search_from(const SearchTask& task, const LinkedTree& start);

struct SearchOptions {
    std::size_t max_rules = 0;
    std::size_t augmentation = 1;             // the `times` of `augmented`
    std::optional<std::size_t> max_passes{};  // over its cells, in place of SearchEffort::work
    bool penalises_rules = false;             // it keeps only the rules that save more than noise could
    double head_start = 0;                    // for tuning: the size penalties that are taken off its errors
};

// Searches on a subsample or on augmented rows, and fits the answers to the real rows. `grow` must have
// binary splits, and classes or means for leaves.
GrownTree searched_tree(const TrainingContext& context, const Selection& rows, const GrowOptions& grow,
                        SearchOptions search);

}  // namespace id3
