// The whole procedure for a tree: tune, grow and prune, and then see whether a search does better.
#pragma once

#include "learn/prune/prune.hpp"
#include "learn/tune/tuner.hpp"

namespace id3 {

// Whether a searched tree does better than the greedy one that tuning chose.
struct SearchComparison {
    Hyperparameters parameters;  // of the best search
    bool is_chosen = false;
    bool is_for_size = false;  // it has far fewer rules, and those count too
    // Cross-validated, and as Loss::as_figure gives them.
    double searched = 0;
    double greedy = 0;
};

// How a tree came about.
struct Training {
    FittedTree tree{};
    Hyperparameters parameters{};
    std::size_t grown_rules = 0;
    std::size_t kept_rules = 0;
    bool reached_depth_limit = false;
    std::optional<GrownTree> worked{};         // before pruning, if steps were asked for
    std::vector<PruningStep> pruning_steps{};  // if steps were asked for, and it was pruned
    SizeTable sizes{};
    std::optional<SearchComparison> search_comparison{};
};

Training train_tree(const TrainingContext& context, const TrainOptions& options, const Selection& rows,
                    Steps steps = Steps::skip, const Feedback& feedback = {});

}  // namespace id3
