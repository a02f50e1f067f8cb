// The Loss of a model that ranks rows by their chance of one class. It is pruned by log loss, which keeps a
// split whose branches differ in rate, and is judged by AUC, which also asks how many rows a split tells
// apart.
#pragma once

#include "learn/prune/class_loss.hpp"

namespace id3 {

class RankingLoss : public ClassLoss {
public:
    RankingLoss(ClassId positive, const Selection& rows);

    [[nodiscard]] LeafMarks prune(const FittedTree& tree, const NodeErrors& errors,
                                  const PruneGoal& goal) const override;
    [[nodiscard]] Judge judge(const FittedTree& tree) const override;
    [[nodiscard]] Judge judge(const FittedTree& tree, const Selection& rows) const override;
    [[nodiscard]] double errors_on(const Selection& rows, std::span<const AnswerId> given,
                                   const ClassAnswers& answers) const override;
    [[nodiscard]] std::size_t most_folds() const override { return std::max<std::size_t>(rows_of_rarer_, 2); }
    [[nodiscard]] Figure figure() const override { return Figure::auc; }

private:
    [[nodiscard]] double of_class(const ClassAnswers& answers, AnswerId given, ClassId actual) const override;
    [[nodiscard]] double margin(const ClassAnswers& /*answers*/, AnswerId /*given*/) const override {
        return 1;
    }

    ClassId positive_;
    std::size_t rows_of_rarer_;
};

// The rows of the positive class, or of all the others if those are fewer.
std::size_t rows_of_rarer(ClassId positive, const Selection& rows);

}  // namespace id3
