// Grows a tree with the kind of leaves that the options ask for.
#pragma once

#include "learn/grow/steps.hpp"
#include "learn/split/grow_options.hpp"
#include "learn/tally/features.hpp"
#include "model/answer/fitted_tree.hpp"
#include "text/feedback.hpp"

namespace id3 {

struct GrownTree {
    FittedTree tree;
    std::variant<ClassSteps, NumberSteps> steps;  // of the tree's kind
};

// Reports progress in rows that have reached their leaves.
GrownTree grow_tree(const Features& features, const Selection& rows, const GrowOptions& options,
                    const Aim& aim = {}, const Feedback& feedback = {});

}  // namespace id3
