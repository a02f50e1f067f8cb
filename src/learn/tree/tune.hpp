// Chooses among recipes, and among strengths of pruning, by cross-validation.
#pragma once

#include "learn/tree/recipe.hpp"

namespace id3 {

// One recipe at several strengths. A fold's tree is grown once for all of them.
struct PruningPath {
    Recipe recipe;
    std::vector<double> errors_per_rule;  // ascending
};

struct Choice {
    std::size_t path = 0;
    std::size_t strength = 0;
    std::vector<double> accuracies{};  // of the chosen path, by strength
};

// Needs two rows at least.
Choice choose_by_cross_validation(const TrainingContext& context, std::span<const PruningPath> paths,
                                  Rows rows, const Feedback& feedback);

// A small table is dealt into folds several times, since one deal would choose largely by luck.
struct TuningPlan {
    std::size_t folds = 0;
    std::size_t rounds = 0;
};

TuningPlan tuning_plan(std::size_t rows);

}  // namespace id3
