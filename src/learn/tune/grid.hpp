// From the user's options to the grid of hyperparameters that the tuner compares.
#pragma once

#include <memory>

#include "learn/prune/loss.hpp"
#include "learn/split/features.hpp"
#include "learn/tune/tuner.hpp"

namespace id3 {

bool asks_for_numbers(const TrainOptions& options);

// Throws if the options contradict each other.
void check_options(const TrainOptions& options);

BinningOptions binning_for(const TrainOptions& options);

Rounding rounding_for(const TrainOptions& options);

// Whether the tree is only grown, with no pruning and nothing to choose, as with the default options.
bool is_growth_alone(const TrainOptions& options, const Objective& objective);

// What the options say of growth, with the textbook's choice for whatever they leave unset.
GrowOptions grow_options_for(const TrainOptions& options);

// The grid. It is a single path with one strength if the options leave nothing to choose.
std::vector<PruningPath> pruning_paths_for(const TrainingContext& context, const TrainOptions& options,
                                           const Selection& rows);

bool allows_search(const TrainOptions& options, const Selection& rows);

// Of the best greedy tree.
struct GreedySize {
    std::size_t rules = 0;
    bool was_cut = false;  // to meet a ceiling, all of which a search may then use
};

// The searched tree that meets the greedy one. It has as many rules, but is always small.
PruningPath search_path_for(const TrainingContext& context, const TrainOptions& options,
                            const Selection& rows, GreedySize greedy);

}  // namespace id3
