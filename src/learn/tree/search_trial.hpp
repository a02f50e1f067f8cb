// Whether a searched tree does better than the greedy one that tuning chose.
#pragma once

#include "learn/prune/size_choice.hpp"
#include "learn/tree/recipe.hpp"

namespace id3 {

struct SearchTrial {
    Recipe recipe;  // the better search
    bool has_won = false;
    bool is_for_size = false;  // it has far fewer rules, and those count too
    // Cross-validated, and as Loss::as_figure gives them.
    double searched = 0;
    double greedy = 0;
};

// The tree that tuning chose.
struct Greedy {
    Recipe recipe;
    std::size_t rules = 0;
    const SizeTable& sizes;
    TuningPlan plan;
};

// Empty if the options or the size of the tree rule a search out.
std::optional<SearchTrial> try_search(const TrainingContext& context, const TrainOptions& options,
                                      const Selection& rows, Greedy greedy, const Feedback& feedback);

}  // namespace id3
