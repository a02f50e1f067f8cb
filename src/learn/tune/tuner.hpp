// Model selection: chooses hyperparameters, and the strength of pruning, by cross-validation.
#pragma once

#include "evaluate/folds.hpp"
#include "learn/grow/grow.hpp"
#include "learn/prune/loss.hpp"
#include "learn/prune/prune.hpp"
#include "learn/search/tree_search.hpp"

namespace id3 {

// Repeated k-fold cross-validation. A small table needs repeats, since one would choose largely by chance.
struct FoldScheme {
    std::size_t folds = 0;
    std::size_t repeats = 0;
    std::size_t first_repeat = 0;  // seeds the folds, so that a later scheme gets new ones
    bool tries_one_fold = false;   // a single hold-out, for a large table

    [[nodiscard]] std::size_t folds_tried() const { return tries_one_fold ? 1 : folds; }
};

FoldScheme fold_scheme_for(std::size_t rows, const Loss& loss);

using SizeCurve = std::vector<SubtreeScore>;  // by strength

// Compares errors + penalty · log2(rules). Of equals, the smaller is better.
bool is_better_size(const SubtreeScore& score, const SubtreeScore& than, double penalty);
std::size_t best_strength(const SizeCurve& curve, double penalty);

// The validation curve: how the model did at each size.
struct SizeTable {
    std::size_t folds = 0;  // that were tried
    Loss::Figure figure = Loss::Figure::accuracy;
    std::vector<Tuning::Size> sizes{};  // ascending; empty if there was nothing to choose

    // Of two trials of one size, the earlier stays, unless the later was chosen.
    void add(const Tuning::Size& trial);
};

// One way to make a tree from rows: how it is grown, and how hard it is pruned.
struct Hyperparameters {
    GrowOptions grow{};
    Pruning pruning = Pruning::none;
    PruneGoal goal{};
    std::optional<SearchOptions> search{};  // in place of greedy growth

    bool operator==(const Hyperparameters&) const = default;
};

// A grown tree, with the errors by which it is to be pruned.
struct Prunable {
    GrownTree grown;
    NodeErrors errors;  // empty if it is not to be pruned

    [[nodiscard]] LeafMarks leaves(const Loss& loss, const PruneGoal& goal) const;
};

Prunable grow_prunable(const TrainingContext& context, const Hyperparameters& parameters,
                       const Selection& rows, const Feedback& feedback);

// One set of hyperparameters at several pruning strengths. A fold's tree is grown once for all of them.
struct PruningPath {
    Hyperparameters parameters;
    std::vector<double> errors_per_rule;  // ascending
    bool prefers_stronger = false;        // of strengths that score alike, it takes the last

    bool operator==(const PruningPath&) const = default;
};

struct TuningResult {
    std::size_t path = 0;
    std::vector<SizeCurve> curves{};        // by path; none if there was nothing to choose
    std::vector<std::size_t> strengths{0};  // by path: its best
    double doubling_penalty = 0;

    [[nodiscard]] SubtreeScore best_of(std::size_t of_path) const {
        return curves[of_path][strengths[of_path]];
    }
};

// Grid search. It caches each path's scores, since a run with max_rules may choose without it and then with
// it.
class Tuner {
public:
    // A path that lacks `max_rules` is scored under that limit too, while the trees of its folds are at hand.
    Tuner(const TrainingContext& context, const Selection& rows, std::optional<std::size_t> max_rules,
          FoldScheme scheme, const Feedback& feedback)
        : context_(context), rows_(rows), max_rules_(max_rules), scheme_(scheme), feedback_(feedback) {}

    // After a choice, it has as many folds as the groups and the times allowed.
    [[nodiscard]] FoldScheme scheme() const { return scheme_; }

    // Needs two rows at least.
    TuningResult choose(std::span<const PruningPath> paths);

private:
    struct ScoredPath {
        PruningPath path;
        SizeCurve curve;
    };

    void make_folds();
    void score_new_paths(std::span<const PruningPath> paths);
    [[nodiscard]] std::vector<ScoredPath> score(const PruningPath& path) const;

    const TrainingContext& context_;
    const Selection& rows_;
    std::optional<std::size_t> max_rules_;
    FoldScheme scheme_;
    const Feedback& feedback_;
    std::vector<Folds> repeats_;
    std::optional<Fold> only_fold_;  // in place of `repeats_`
    std::vector<ScoredPath> scored_;
};

}  // namespace id3
