// What pruning and tuning minimise. Each loss is scaled so that one unit is about one row got wrong, whatever
// units the target, the weights and the costs are in.
#pragma once

#include "learn/prune/prune.hpp"
#include "model/answer/fitted_tree.hpp"

namespace id3 {

// It serves trees of one kind of answer.
class Loss {
public:
    enum class Figure { accuracy, cost, auc, r2 };

    // Scores subtrees of one tree, to which it refers.
    using Judge = std::function<SubtreeScore(const LeafMarks&)>;

    Loss(const Loss&) = delete;
    Loss& operator=(const Loss&) = delete;
    virtual ~Loss() = default;

    // Three estimates for each node of a tree.
    [[nodiscard]] virtual NodeErrors training(const FittedTree& tree) const = 0;
    [[nodiscard]] virtual NodeErrors pessimistic(const FittedTree& tree) const = 0;
    [[nodiscard]] NodeErrors held_out(const FittedTree& tree, const Selection& rows) const;

    // The subtree to keep, going by one of those.
    [[nodiscard]] virtual LeafMarks prune(const FittedTree& tree, const NodeErrors& errors,
                                          const PruneGoal& goal) const;

    // The charges for a rule that are worth trying on top of pessimistic errors, ascending.
    [[nodiscard]] virtual std::vector<double> strengths(std::size_t rows) const = 0;

    // On the tree's training rows, and on others.
    [[nodiscard]] virtual Judge judge(const FittedTree& tree) const;
    [[nodiscard]] virtual Judge judge(const FittedTree& tree, const Selection& rows) const;

    // With more, some fold could not be judged.
    [[nodiscard]] virtual std::size_t most_folds() const { return SIZE_MAX; }

    // What a tree must save to be worth twice the rules, if the best tree loses `least` on so many rows.
    [[nodiscard]] virtual double worth_of_doubling(double least, std::size_t /*rows*/) const {
        return least / 100;
    }

    // How a judge's errors on so many rows are reported.
    [[nodiscard]] virtual Figure figure() const = 0;
    [[nodiscard]] virtual double as_figure(double errors, std::size_t rows) const {
        return 1 - errors / static_cast<double>(rows);
    }

protected:
    explicit Loss(const Selection& rows) : mean_weight_(rows.mean_weight()) {}

    // How many average rows weigh that much.
    [[nodiscard]] double as_rows(double weight) const { return weight / mean_weight_; }

private:
    // Of giving the answer to that row, whatever its weight.
    [[nodiscard]] virtual double of_row(const FittedTree& tree, AnswerId given, const Cells& cells,
                                        RowId row) const = 0;

    double mean_weight_;
};

}  // namespace id3
