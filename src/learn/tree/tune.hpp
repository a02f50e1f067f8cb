// Chooses among recipes, and among strengths of pruning, by cross-validation.
#pragma once

#include "evaluate/folds.hpp"
#include "learn/prune/size_choice.hpp"
#include "learn/tree/recipe.hpp"

namespace id3 {

// One recipe at several strengths. A fold's tree is grown once for all of them.
struct PruningPath {
    Recipe recipe;
    std::vector<double> errors_per_rule;  // ascending
    bool leans_to_strong = false;         // of strengths that score alike, it takes the last

    bool operator==(const PruningPath&) const = default;
};

struct Choice {
    std::size_t path = 0;
    std::vector<SizeCurve> curves{};        // by path; none if there was nothing to choose
    std::vector<std::size_t> strengths{0};  // by path: its best
    double worth_of_doubling = 0;

    [[nodiscard]] SubtreeScore best_of(std::size_t of_path) const {
        return curves[of_path][strengths[of_path]];
    }
};

// Remembers how each path scored, since a run with a ceiling may choose first without it and then with it.
class Tuner {
public:
    // A path that lacks `max_rules` is scored under it too, while the trees of its folds are at hand.
    Tuner(const TrainingContext& context, const Selection& rows, std::optional<std::size_t> max_rules,
          TuningPlan plan, const Feedback& feedback)
        : context_(context), rows_(rows), max_rules_(max_rules), plan_(plan), feedback_(feedback) {}

    [[nodiscard]] TuningPlan plan() const { return plan_; }

    // Needs two rows at least.
    Choice choose(std::span<const PruningPath> paths);

private:
    struct ScoredPath {
        PruningPath path;
        SizeCurve curve;
    };

    void deal_folds();
    void score_new_paths(std::span<const PruningPath> paths);
    [[nodiscard]] std::vector<ScoredPath> score(const PruningPath& path) const;

    const TrainingContext& context_;
    const Selection& rows_;
    std::optional<std::size_t> max_rules_;
    TuningPlan plan_;
    const Feedback& feedback_;
    std::vector<Folds> rounds_;
    std::optional<Fold> only_fold_;  // in place of those
    std::vector<ScoredPath> scored_;
};

}  // namespace id3
