// How a model did on rows whose answers are known. Counts are of rows, and shares and scores go by weight.
#pragma once

#include <cstddef>
#include <id3/evaluate.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace id3 {

/// The headline figures, and all the others. What does not apply, or would be 0 out of 0, is unset or empty.
struct Metrics : Evaluation {
    struct Range {
        double low = 0;
        double high = 0;
    };

    struct Class {
        std::string name{};
        std::size_t rows = 0;
        std::optional<double> precision{};
        std::optional<double> recall{};
        std::optional<double> f1{};
    };

    struct ConfusionCell {
        std::string actual{};
        std::string predicted{};
        std::size_t rows = 0;
        double weight = 0;
    };

    /// A step down the ranking, from the highest probability.
    struct Step {
        std::optional<std::size_t>
            rule{};                    ///< Unset for a fallback, and for the tenths of a cross-validation.
        double probability = 0;        ///< As the model gives it.
        std::optional<double> rate{};  ///< On these rows, as is the lift.
        std::optional<double> lift{};
        double rows_so_far = 0;  ///< A running share, as is the next.
        std::optional<double> positives_so_far{};
    };

    struct ByRule {
        std::size_t rule = 0;
        std::size_t rows = 0;
        double weight = 0;
        std::optional<std::size_t> correct{};
        std::optional<double> correct_weight{};
        std::optional<std::size_t> positives{};
        std::optional<double> mean{};
        std::optional<double> rmse{};
    };

    double weight = 0;              ///< Equal to the rows, unless they have weights.
    std::vector<ByRule> by_rule{};  ///< Empty for a cross-validation, whose rows met many models.

    // For classes:
    std::optional<std::size_t> correct{};
    std::optional<Range> interval{};             ///< Wilson's, for the accuracy, at 95%.
    std::optional<std::size_t> fallback_rows{};  ///< That no numbered rule covers.
    std::vector<Class> per_class{};              ///< The model's classes, then any that only these rows have.
    std::vector<ConfusionCell> confusion{};      ///< The cells that are not zero.
    // With costs, in all:
    std::optional<double> cost{};
    std::optional<double> baseline_cost{};  ///< Of always giving the best single answer.
    // With a positive class:
    std::optional<std::string> positive{};
    std::optional<double> auc{};
    std::optional<double> brier{};
    std::vector<Step> gains{};
    // For numbers, of always answering the training mean:
    std::optional<double> baseline_rmse{};
    std::optional<double> baseline_mae{};
    std::optional<double> baseline_r2{};

    /// Any cell of the confusion matrix.
    [[nodiscard]] std::size_t count(std::string_view actual, std::string_view predicted) const;
};

}  // namespace id3
