// The whole procedure: tune, grow and prune, and then see whether a search does better.
#pragma once

#include "learn/prune/pruning_steps.hpp"
#include "learn/prune/size_choice.hpp"
#include "learn/tree/search_trial.hpp"

namespace id3 {

struct Training {
    FittedTree tree{};
    Recipe recipe{};
    std::size_t grown_rules = 0;
    std::size_t kept_rules = 0;
    bool reached_depth_limit = false;
    std::optional<GrownTree> worked{};         // before pruning, if steps were asked for
    std::vector<PruningStep> pruning_steps{};  // likewise, and if it was pruned
    SizeTable sizes{};
    std::optional<SearchTrial> search_trial{};
};

Training train_tree(const TrainingContext& context, const TrainOptions& options, const Selection& rows,
                    Steps steps = Steps::skip, const Feedback& feedback = {});

}  // namespace id3
