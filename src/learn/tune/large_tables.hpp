// Tunes a large table in the time of a few trees. A sample picks the way to grow, one fold validates it, and
// no tree grows much past the size that is kept.
#pragma once

#include "learn/tune/tuner.hpp"

namespace id3 {

// True for a large table under --auto, --positive or --leaves linear.
bool takes_shortcuts(const TrainOptions& options, const Objective& objective, const Selection& rows);

// A tuner that has validated the best of the paths on a sample, or all of them if no sample would do.
Tuner large_table_tuner(const TrainingContext& context, const Selection& rows, std::vector<PruningPath> paths,
                        const Feedback& feedback);

// Limits growth on all the rows to what a tree of so many rules calls for, if the folds' growth was limited.
void trim_growth(GrowOptions& grow, std::size_t rules);

}  // namespace id3
