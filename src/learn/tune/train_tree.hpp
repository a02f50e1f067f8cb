// The whole procedure for a tree: compare greedy trees and a searched one by cross-validation, test the best
// against chance, and fit it to all the rows.
#pragma once

#include "learn/prune/prune.hpp"
#include "learn/tune/tuner.hpp"

namespace id3 {

// The cross-validated figures of the best searched and the best greedy tree, as Loss::as_figure gives them.
struct SearchComparison {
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
    bool found_no_pattern = false;             // no tree beat one rule by enough, or by more than chance
    std::optional<Selection> grown_on{};       // set if some of the rows were held out to prune it
    std::optional<GrownTree> worked{};         // before pruning, if steps were asked for
    std::vector<PruningStep> pruning_steps{};  // if steps were asked for, and it was pruned
    SizeTable sizes{};
    std::optional<SearchComparison> search_comparison{};
};

Training train_tree(const TrainingContext& context, const TrainOptions& options, const Selection& rows,
                    Steps steps = Steps::skip, const Feedback& feedback = {});

}  // namespace id3
