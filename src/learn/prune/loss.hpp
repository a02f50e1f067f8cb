// What pruning and tuning minimise. Each loss is scaled so that one unit is about one row got wrong, whatever
// units the target, the weights and the costs are in.
#pragma once

#include <functional>
#include <id3/tuning.hpp>
#include <memory>

#include <id3/options.hpp>

#include "learn/prune/prune.hpp"
#include "model/answers.hpp"
#include "model/class_counts.hpp"
#include "table/selection.hpp"

namespace id3 {

// With fewer rows, folds say too little to choose a size by.
constexpr std::size_t min_rows_to_tune_size = 30;

// One loss serves the trees of one kind of answer.
class Loss {
public:
    using Figure = Tuning::Figure;

    // Scores subtrees of one tree, which must outlive it.
    using SubtreeScorer = std::function<SubtreeScore(const LeafMarks&)>;

    Loss(const Loss&) = delete;
    Loss& operator=(const Loss&) = delete;
    virtual ~Loss() = default;

    // Three estimates of each node's errors: on the training rows, with a margin for overfitting, and on
    // other rows.
    [[nodiscard]] virtual NodeErrors training(const FittedTree& tree) const = 0;
    [[nodiscard]] virtual NodeErrors pessimistic(const FittedTree& tree) const = 0;
    [[nodiscard]] NodeErrors held_out(const FittedTree& tree, const Selection& rows) const;

    // The subtree to keep, by one of those estimates.
    [[nodiscard]] virtual LeafMarks prune(const FittedTree& tree, const NodeErrors& errors,
                                          const PruneGoal& goal) const;

    // The pruning strengths to try: penalties for each rule, added to the pessimistic errors. Ascending.
    [[nodiscard]] virtual std::vector<double> strengths(std::size_t rows) const = 0;

    // These score subtrees on the tree's training rows, and on other rows.
    [[nodiscard]] virtual SubtreeScorer scorer(const FittedTree& tree) const;
    [[nodiscard]] virtual SubtreeScorer scorer(const FittedTree& tree, const Selection& rows) const;

    // Whether it jumps as an answer changes, as a count or a cost of mistakes does. Its scores are then
    // noisier, and greedy growth can only minimise an impurity in its place.
    [[nodiscard]] bool counts_mistakes() const {
        return figure() == Figure::accuracy || figure() == Figure::cost;
    }

    // The most folds for which each can still be scored.
    [[nodiscard]] virtual std::size_t max_folds() const { return SIZE_MAX; }

    // The loss that a tree must save to be worth twice the rules, if the best tree loses `least`. Tuning
    // minimises errors + doubling_penalty · log2(rules): at a penalty of 2, a tree of 16 rules needs over 4
    // errors fewer than one of 4.
    [[nodiscard]] virtual double doubling_penalty(double least, std::size_t /*rows*/) const {
        return least / 100;  // one percent of the best loss
    }

    // The measure that is reported, and the conversion of a scorer's errors to it.
    [[nodiscard]] virtual Figure figure() const = 0;
    [[nodiscard]] virtual double as_figure(double errors, std::size_t rows) const {
        return 1 - errors / static_cast<double>(rows);
    }

protected:
    explicit Loss(const Selection& rows) : mean_weight_(rows.mean_weight()) {}

    // The number of average rows that have this weight.
    [[nodiscard]] double as_rows(double weight) const { return weight / mean_weight_; }

private:
    // The loss of giving the answer to that row, before its weight.
    [[nodiscard]] virtual double of_row(const FittedTree& tree, AnswerId given, const Cells& cells,
                                        RowId row) const = 0;

    double mean_weight_;
};

// What the losses of classifiers share: each follows from the counts of a node's classes.
class ClassLoss : public Loss {
public:
    [[nodiscard]] NodeErrors training(const FittedTree& tree) const final;
    [[nodiscard]] NodeErrors pessimistic(const FittedTree& tree) const final;
    [[nodiscard]] std::vector<double> strengths(std::size_t rows) const final;

    // The loss of giving the answer to a row of that class.
    [[nodiscard]] virtual double of_class(const Answers& answers, AnswerId given, ClassId actual) const = 0;

    // The errors, as a SubtreeScorer counts them, of any model that gives the i-th row the answer given[i].
    [[nodiscard]] virtual double errors_on(const Selection& rows, std::span<const AnswerId> given,
                                           const Answers& answers) const;

    // The cost of a mistake on the cheapest class, relative to that on an average row.
    [[nodiscard]] virtual double min_stake() const { return 1; }

protected:
    using Loss::Loss;

private:
    [[nodiscard]] double of_row(const FittedTree& tree, AnswerId given, const Cells& cells,
                                RowId row) const final {
        return of_class(tree.answers, given, cells.target.codes[row]);
    }

    // The pessimistic margin: how much more the answer may lose on as many new rows as it had training rows.
    [[nodiscard]] virtual double margin(const Answers& answers, AnswerId given) const = 0;
};

// C4.5's estimate: the rows, times the upper end of a one-sided 75% interval for their error rate.
double pessimistic_errors(RowCount errors, RowCount rows);

// The loss for the target and the objective: squared error, log loss for a positive class, cost, or mistakes.
std::unique_ptr<const Loss> loss_for(const Objective& objective, const Selection& rows);

// The default for `min_rows`: how many rows a leaf needs for its answer to be more than noise.
std::size_t default_min_rows(Leaves leaves, const Objective& objective, const Selection& rows);

}  // namespace id3
