// Model selection: chooses hyperparameters, and the strength of pruning, by cross-validation.
#pragma once

#include "evaluate/folds.hpp"
#include "learn/grow/grow.hpp"
#include "learn/prune/loss.hpp"
#include "learn/prune/prune.hpp"
#include "learn/search/tree_search.hpp"

namespace id3 {

struct FoldScheme {
    std::size_t folds = 0;
    bool tries_one_fold = false;  // a single hold-out, for a large table
};

// How many folds suit a table of that size.
std::size_t folds_for(std::size_t rows, const Loss& loss);
std::size_t folds_for_a_smooth_loss(std::size_t rows);  // such as a squared error or a log loss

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

    [[nodiscard]] bool prunes() const { return pruning != Pruning::none || goal.max_rules; }
    [[nodiscard]] Hyperparameters without_ceilings() const {
        return {
            grow, pruning, {.errors_per_rule = goal.errors_per_rule, .keeps_root = goal.keeps_root}, search};
    }
};

// A grown tree, with the errors by which it is to be pruned.
struct Prunable {
    GrownTree grown;
    NodeErrors errors{};                  // empty if it is not to be pruned
    std::optional<Selection> grown_on{};  // set if some of its rows were held out to prune it

    [[nodiscard]] LeafMarks leaves(const Loss& loss, const Hyperparameters& parameters) const;
};

Prunable grow_prunable(const TrainingContext& context, const Hyperparameters& parameters,
                       const Selection& rows, const Feedback& feedback);

// One set of hyperparameters at several pruning strengths. A fold's tree is grown once for all of them.
struct PruningPath {
    Hyperparameters parameters;
    std::vector<double> errors_per_rule;  // ascending

    [[nodiscard]] Hyperparameters at(std::size_t strength) const {
        Hyperparameters chosen = parameters;
        chosen.goal.errors_per_rule = errors_per_rule[strength];
        return chosen;
    }
};

// A tree that the tuner could choose.
struct Choice {
    std::size_t path = 0;
    std::size_t strength = 0;

    bool operator==(const Choice&) const = default;
};

// Grid search by cross-validation. It keeps the trees of its folds, so nothing is ever grown twice.
class Tuner {
public:
    // It needs two rows at least, and refers to its arguments.
    Tuner(const TrainingContext& context, const Selection& rows, FoldScheme scheme, const Feedback& feedback);

    // Grows the tree of each path on every fold, and scores it at each strength.
    void add(std::span<const PruningPath> paths);

    // Paths are scored without the ceilings of their goals until this is called.
    void apply_ceilings();

    [[nodiscard]] Choice best() const;

    // Whether the choice did better on the folds than one rule, by more than chance.
    [[nodiscard]] bool beats_chance(Choice choice) const;

    [[nodiscard]] std::size_t paths() const { return paths_.size(); }
    [[nodiscard]] const PruningPath& path(std::size_t index) const { return paths_[index].path; }
    [[nodiscard]] SubtreeScore score(Choice choice) const {
        return paths_[choice.path].curve[choice.strength];
    }
    [[nodiscard]] std::size_t mean_rules(Choice choice) const { return score(choice).rules / folds_.size(); }

    // As many as the groups and the times allowed.
    [[nodiscard]] std::size_t folds() const { return folds_.size(); }
    [[nodiscard]] bool has_applied_ceilings() const { return applies_ceilings_; }

private:
    struct ValidatedPath {
        PruningPath path;
        std::vector<Prunable> by_fold{};
        SizeCurve curve{};  // the errors as if each row had been tested once, and the rules of all the folds
    };

    [[nodiscard]] LeafMarks leaves_of(const ValidatedPath& path, std::size_t fold,
                                      std::size_t strength) const;
    [[nodiscard]] SizeCurve curve_of(const ValidatedPath& path) const;

    const TrainingContext& context_;
    const Selection& rows_;
    const Feedback& feedback_;
    std::vector<Fold> folds_;
    bool applies_ceilings_ = false;
    std::vector<ValidatedPath> paths_;
};

}  // namespace id3
