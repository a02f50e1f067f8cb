// One way to make a tree from rows: how it is grown, and how hard it is pruned.
#pragma once

#include "learn/grow/grow.hpp"
#include "learn/prune/loss.hpp"
#include "learn/prune/prune.hpp"
#include "learn/search/searched_tree.hpp"

namespace id3 {

struct Recipe {
    GrowOptions grow{};
    Pruning pruning = Pruning::none;
    PruneGoal goal{};
    std::optional<SearchOptions> search{};  // in place of greedy growth

    bool operator==(const Recipe&) const = default;
};

// A grown tree, with the errors by which the recipe prunes it.
struct Prunable {
    GrownTree grown;
    NodeErrors errors;  // empty if the recipe leaves the tree as it is

    [[nodiscard]] LeafMarks leaves(const Loss& loss, const PruneGoal& goal) const;
};

Prunable grow_prunable(const TrainingContext& context, const Recipe& recipe, const Selection& rows,
                       const Feedback& feedback);

}  // namespace id3
