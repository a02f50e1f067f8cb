// What was chosen on the way to a model, as plain structs.
#pragma once

#include <id3/options.hpp>

namespace id3 {

/// The hyperparameters of a fitted model, and the scores by which cross-validation chose its size.
struct Tuning {
    /// The measure that sizes are compared by. `cost` and `log_loss` are those of an average row, so lower is
    /// better.
    enum class Figure { accuracy, cost, auc, r2, log_loss };

    /// One size that the rules could have had.
    struct Size {
        std::size_t rules = 0;
        std::optional<std::size_t> conditions{};  ///< For a rule list or a scorecard.
        double training = 0;                      ///< The figure on the training rows.
        double validated = 0;  ///< The figure on the folds. It chose the size, so it is optimistic.
        bool chosen = false;
    };

    /// One degree that the equation could have had.
    struct Degree {
        std::size_t degree = 1;
        std::size_t terms = 0;
        double training_rmse = 0;
        std::optional<double> cv_rmse{};
        std::optional<double> test_rmse{};
    };

    std::optional<Criterion> criterion{};  ///< Set for a classification tree.
    std::optional<Splits> splits{};        ///< Set for any tree.
    std::optional<Pruning> pruning{};      ///< Set for any tree.
    bool searched = false;                 ///< Whether a searched tree was chosen over the greedy one.
    Figure figure = Figure::accuracy;      ///< The measure of the figures in `sizes`.
    std::vector<Size> sizes{};             ///< Ascending. Empty unless the number of rules was tuned.
    std::vector<Degree> degrees{};         ///< Empty unless an equation was cross-validated or tested.
};

}  // namespace id3
