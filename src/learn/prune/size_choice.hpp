// How cross-validation picks a size, for a tree and for a list alike.
#pragma once

#include "learn/prune/loss.hpp"

namespace id3 {

// Below this, folds say too little to choose by.
constexpr std::size_t least_rows_to_tune_size = 30;

// A small table is dealt into folds several times, since one deal would choose largely by luck.
struct TuningPlan {
    std::size_t folds = 0;
    std::size_t rounds = 0;
    std::size_t first_round = 0;  // plans whose rounds differ deal the rows differently
    bool tries_one_fold = false;  // since that is precise enough

    [[nodiscard]] std::size_t folds_tried() const { return tries_one_fold ? 1 : folds; }
};

TuningPlan tuning_plan(std::size_t rows, const Loss& loss);

using SizeCurve = std::vector<SubtreeScore>;  // by strength

// Its errors, plus `charge` for each doubling of its rules. Of equals, the smaller is better.
bool is_better_size(const SubtreeScore& score, const SubtreeScore& than, double charge);
std::size_t best_strength(const SizeCurve& curve, double charge);

// One size that the model could have had.
struct SizeTrial {
    std::size_t rules = 0;
    double training = 0;   // as Loss::as_figure gives it
    double validated = 0;  // flattering for the winner, which was chosen by it
    bool chosen = false;
    std::optional<std::size_t> conditions{};  // of a list
};

struct SizeTable {
    std::size_t folds = 0;  // that were tried
    Loss::Figure figure = Loss::Figure::accuracy;
    std::vector<SizeTrial> sizes{};  // ascending; empty if there was nothing to choose

    // Of two trials of one size, the earlier stays, unless the later was chosen.
    void add(const SizeTrial& trial);
};

}  // namespace id3
