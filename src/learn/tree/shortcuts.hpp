// Tuning a large table in the time of a few trees: the recipes race on samples, one fold validates the
// winner, and no tree grows much past the size that is kept.
#pragma once

#include "learn/tree/tune.hpp"

namespace id3 {

// Only for the options that are ours to improve: the others give the same trees in every version.
bool takes_shortcuts(const TrainOptions& options, const Aim& aim, const Selection& rows);

// For a table that takes them.
TuningPlan short_plan(const Selection& rows, const Loss& loss);

// Those of the paths that are worth validating, which `tuner` has done by then.
std::vector<PruningPath> shortlist(const TrainingContext& context, const Selection& rows,
                                   std::vector<PruningPath> paths, Tuner& tuner, const Feedback& feedback);

// The chosen path's recipe for the tree of all the rows, which need grow no further than its size calls for.
Recipe trimmed_to_size(Recipe recipe, const Choice& choice, TuningPlan plan);

}  // namespace id3
