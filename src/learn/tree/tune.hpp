// Chooses among recipes, and among strengths of pruning, by cross-validation.
#pragma once

#include "learn/tree/recipe.hpp"

namespace id3 {

// One recipe at several strengths. A fold's tree is grown once for all of them.
struct Ladder {
    Recipe recipe;
    std::vector<double> errors_per_rule;  // ascending
};

struct Choice {
    std::size_t ladder = 0;
    std::size_t rung = 0;
    std::vector<double> accuracies{};  // of the chosen ladder, by rung
};

// Needs two rows at least.
Choice choose_by_cross_validation(const Workshop& workshop, std::span<const Ladder> ladders, Rows rows,
                                  const Feedback& feedback);

// A small table is dealt into folds several times, since one deal would choose largely by luck.
struct TuningPlan {
    std::size_t folds = 0;
    std::size_t rounds = 0;
};

TuningPlan tuning_plan(std::size_t rows);

}  // namespace id3
