// One way to make a tree from rows: how it is grown, and how hard it is pruned.
#pragma once

#include "learn/grow/grow.hpp"
#include "learn/prune/loss.hpp"
#include "learn/prune/prune.hpp"

namespace id3 {

struct Recipe {
    GrowOptions grow{};
    Pruning pruning = Pruning::none;
    PruneGoal goal{};

    bool operator==(const Recipe&) const = default;
};

// What stays the same through all the trees of one run.
struct TrainingContext {
    const Features& features;
    const Aim& aim;
    const Loss& loss;
    const Cells* validation = nullptr;  // for reduced-error pruning, which otherwise holds rows out
    std::uint64_t seed = 1;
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
