// The whole procedure: tune, grow and prune.
#pragma once

#include "learn/tree/recipe.hpp"

namespace id3 {

// One size that the tree could have been pruned to.
struct SizeTrial {
    std::size_t rules = 0;
    double training = 0;   // as Loss::as_figure gives it
    double validated = 0;  // flattering for the winner, which was chosen by it
    bool chosen = false;
};

struct Training {
    FittedTree tree{};
    Recipe recipe{};
    std::size_t grown_rules = 0;
    std::size_t kept_rules = 0;
    bool reached_depth_limit = false;
    std::optional<GrownTree> worked{};  // before pruning, if steps were asked for
    std::size_t tuning_folds = 0;       // 0 if there was nothing to choose
    Loss::Figure figure = Loss::Figure::accuracy;
    std::vector<SizeTrial> sizes{};  // ascending
};

enum class Steps { skip, record };

Training train_tree(const TrainingContext& context, const TrainOptions& options, const Selection& rows,
                    Steps steps = Steps::skip, const Feedback& feedback = {});

}  // namespace id3
