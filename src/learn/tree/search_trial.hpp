// Whether a searched tree does better than the greedy one that tuning chose.
#pragma once

#include "learn/tree/recipe.hpp"

namespace id3 {

struct SearchTrial {
    Recipe recipe;  // the better search
    bool has_won = false;
    // Cross-validated, and as Loss::as_figure gives them.
    double searched = 0;
    double greedy = 0;
};

// Empty if the options or the size of the tree rule a search out.
std::optional<SearchTrial> try_search(const TrainingContext& context, const TrainOptions& options,
                                      const Selection& rows, Recipe greedy, std::size_t greedy_rules,
                                      const Feedback& feedback);

}  // namespace id3
