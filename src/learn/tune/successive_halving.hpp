// Tunes a large table in the time of a few trees. Successive halving drops the worse half of the
// hyperparameters on ever larger samples, one fold validates the rest, and no tree grows much past the size
// that is kept.
#pragma once

#include "learn/tune/tuner.hpp"

namespace id3 {

// True for a large table, unless the options are those that must give the same tree in every version.
bool uses_halving(const TrainOptions& options, const Objective& objective, const Selection& rows);

// A single held-out quarter, if that has enough rows to be precise.
FoldScheme large_table_scheme(const Selection& rows, const Loss& loss);

// The paths that survive the halving. `tuner` has then scored them on all the rows.
std::vector<PruningPath> shortlist(const TrainingContext& context, const Selection& rows,
                                   std::vector<PruningPath> paths, Tuner& tuner, const Feedback& feedback);

// The chosen hyperparameters, with growth on all the rows limited to what the chosen size calls for.
Hyperparameters trimmed_to_size(Hyperparameters parameters, const TuningResult& choice, FoldScheme scheme);

}  // namespace id3
