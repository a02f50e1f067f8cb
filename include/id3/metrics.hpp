// How a model did on rows whose answers are known, how it compares with another, and how other rows differ
// from its own. Every report prints these, as text, JSON or a page.
#pragma once

#include <cstddef>
#include <id3/variable.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace id3 {

/// Counts are of rows, and shares and scores go by weight. A figure that does not apply to the model, or that
/// would be 0 out of 0, is unset or empty.
struct Metrics {
    struct Range {
        double low = 0;
        double high = 0;
    };

    struct Class {
        std::string name{};
        std::size_t rows = 0;  ///< The rows that really have this class.
        std::optional<double> precision{};
        std::optional<double> recall{};
        std::optional<double> f1{};
        double weight = 0;  ///< The weight of those rows.
    };

    struct ConfusionCell {
        std::string actual{};
        std::string predicted{};
        std::size_t rows = 0;
        double weight = 0;
    };

    /// A step down the ranking, from the highest probability.
    struct Step {
        std::optional<std::size_t> rule{};  ///< Unset for a fallback, and for a decile.
        double probability = 0;             ///< The probability that the model gives.
        std::optional<double> rate{};       ///< The share of the step's rows that are positive.
        std::optional<double> lift{};       ///< That rate, over the rate of all the rows.
        double rows_so_far = 0;             ///< The share of all rows that are in this step or above it.
        std::optional<double> positives_so_far{};  ///< The same share of all the positive rows.
        std::size_t rows = 0;
    };

    /// The rows that took one rule, or any rule of one branch of a tree.
    struct ByRule {
        std::size_t rule = 0;
        std::size_t rows = 0;
        double weight = 0;
        std::optional<std::size_t> correct{};
        std::optional<double> correct_weight{};
        std::optional<std::size_t> positives{};
        std::optional<double> mean{};  ///< The mean of their actual numbers.
        std::optional<double> rmse{};
        std::optional<double> positive_weight{};
        std::size_t last_rule = rule;  ///< A branch holds the rules from `rule` to this one.

        // For a rule that took some rows, if there is a positive class:
        std::optional<double> rate{};
        std::optional<Range> interval{};  ///< The 95% interval for the rate.
        std::optional<bool> held_up{};    ///< False if the rate is beyond chance of the training rate.
    };

    /// Rows counted in squares by their actual number and their estimate, for a plot.
    struct Scatter {
        struct Square {
            double actual = 0;  ///< The two numbers are those of the square's middle.
            double estimate = 0;
            std::size_t rows = 0;

            bool operator==(const Square&) const = default;
        };

        double side = 0;
        std::vector<Square> squares{};  ///< Those that hold rows, in ascending order.
    };

    /// How rows were dealt into training and test.
    struct Split {
        enum class By { rows, group, time };

        By by = By::rows;
        std::optional<std::string> column{};  ///< That of the time, or else that of the group.
        std::optional<std::string> group{};   ///< No value of this column was on both sides.
        std::optional<std::string> from{};    ///< The earliest time that was tested.
        bool keeps_copies = false;            ///< Identical rows stayed together.
        std::size_t unused_rows = 0;  ///< In neither part of a hold-out, since their group was in the other.
    };

    struct ColumnUse {
        Variable variable{};
        std::size_t folds = 0;  ///< Those whose rules used it.
    };

    /// The rows that have one value of AssessOptions::by. Each figure is as in Metrics.
    struct ByValue {
        std::optional<std::string> value{};  ///< Unset for the missing cells.
        std::size_t rows = 0;
        std::optional<double> accuracy{};
        std::optional<Range> interval{};
        std::optional<double> baseline{};
        std::optional<double> cost{};
        std::optional<double> auc{};
        std::optional<Range> auc_interval{};
        std::optional<double> rate{};
        std::optional<double> expected_rate{};
        std::optional<double> rmse{};
        std::optional<double> mae{};
        std::optional<double> r2{};
        std::optional<double> mean{};
        std::optional<double> expected_mean{};
    };

    std::size_t rows = 0;
    double weight = 0;  ///< Equal to the rows, unless they are weighted.
    bool weighted = false;

    /// These two are empty for an equation, for a scorecard, and for a cross-validation, whose rows met many
    /// models.
    std::vector<ByRule> by_rule{};
    std::vector<ByRule> by_branch{};  ///< An item for each split of a tree, with the rows of its fallbacks.

    // For classes:
    std::optional<double> accuracy{};
    std::optional<double> baseline{};  ///< The accuracy of always answering the training majority.
    std::optional<std::size_t> correct{};
    std::optional<Range> interval{};             ///< Wilson's 95% interval for the accuracy.
    std::optional<std::size_t> fallback_rows{};  ///< The rows that no numbered rule covers.
    std::vector<Class> per_class{};              ///< The model's classes, then any that only these rows have.
    std::vector<ConfusionCell> confusion{};      ///< The cells that are not zero.

    // With costs, as totals in which a row of average weight counts once:
    std::optional<double> cost{};
    std::optional<double> baseline_cost{};  ///< The cost of always giving the best single answer.

    // With a positive class:
    std::optional<std::string> positive{};
    std::optional<double> auc{};
    std::optional<double> brier{};
    std::vector<Step> gains{};    ///< A step for each rule or, in a cross-validation, the deciles.
    std::vector<Step> deciles{};  ///< About ten steps. Rows of one probability stay together.
    std::vector<Step> curve{};    ///< A step for each distinct probability.

    // For numbers:
    std::optional<double> rmse{};
    std::optional<double> mae{};
    std::optional<double> r2{};    ///< Unset if the actual numbers are all the same.
    std::optional<double> mean{};  ///< The mean of the actual numbers.
    std::optional<Scatter> scatter{};

    // For numbers, the errors of always answering the training mean:
    std::optional<double> baseline_rmse{};
    std::optional<double> baseline_mae{};
    std::optional<double> baseline_r2{};

    // With a positive class, too:
    std::optional<Range> auc_interval{};    ///< Its 95% interval.
    std::optional<double> rate{};           ///< The share of the rows that are positive.
    std::optional<double> expected_rate{};  ///< The mean of the probabilities that the model gives them.

    std::optional<double> expected_mean{};  ///< For numbers: the mean of the estimates.

    /// If some rows are in groups: how many groups and lone rows there are. Intervals then count these.
    std::optional<std::size_t> groups{};
    std::optional<Split> split{};  ///< Of a hold-out or a cross-validation.

    // Of a cross-validation:
    std::optional<std::size_t> folds{};
    std::vector<ColumnUse> columns{};  ///< Those that the model or some fold uses, the most used first.

    std::optional<std::string> by{};  ///< The column of AssessOptions::by.
    std::vector<ByValue> by_value{};  ///< In the order of the values.

    /// The rows in any cell of the confusion matrix.
    [[nodiscard]] std::size_t count(std::string_view actual, std::string_view predicted) const;
};

/// Two models on the same rows.
struct ComparisonFigures {
    struct Difference {
        enum class Measure { auc, brier, cost, accuracy, rmse, mae };

        Measure measure = Measure::accuracy;
        double first = 0;
        double second = 0;
        double value = 0;                          ///< The second less the first.
        std::optional<Metrics::Range> interval{};  ///< The paired 95% interval, unless the rows are too few.
        bool is_beyond_chance = false;             ///< The interval leaves out 0.
    };

    /// The rows that got one pair of classes, or those for which the second estimate is higher, or lower.
    struct Disagreement {
        struct Actual {
            std::string name{};
            std::size_t rows = 0;
        };

        struct Means {
            double first = 0;
            double second = 0;
            double actual = 0;
        };

        std::size_t rows = 0;
        std::size_t first_better = 0;  ///< Those on which the first model is right, or closer.
        std::size_t second_better = 0;
        std::optional<std::string> first_class{};
        std::optional<std::string> second_class{};
        std::vector<Actual> actual_classes{};
        std::optional<Means> means{};  ///< For numbers.
    };

    Metrics first{};
    Metrics second{};
    std::vector<Difference> differences{};  ///< In each measure that both have. The main one comes first.
    std::vector<Disagreement> disagreements{};

    // Their totals:
    std::size_t disagree = 0;
    std::size_t first_better = 0;
    std::size_t second_better = 0;
};

/// Each `psi` is a population stability index: the sum of (now − then) × ln(now / then) over some shares.
/// Shares go by weight, and one under 0.0001 counts as that.
struct DriftFigures {
    struct ByRule {
        std::optional<std::size_t> rule{};  ///< Unset for the rows that no numbered rule covers.
        double then = 0;                    ///< Its share of the training rows.
        double now = 0;
        std::optional<std::string>
            band{};  ///< For a scorecard, in place of a rule: some totals, as "3 to 5".
    };

    struct Bin {
        std::string text{};  ///< Its condition in words, and safe to print.
        double then = 0;
        double now = 0;
    };

    struct Column {
        Variable variable{};
        double psi = 0;
        std::vector<Bin> bins{};  ///< Between the model's own cuts, and last the missing cells.
    };

    std::size_t rows = 0;
    double psi = 0;  ///< Over the rules, or over the bands of a scorecard's total.
    double psi_by_chance =
        0;  ///< What so many independent rows exceed one time in twenty if nothing changed.
    std::vector<ByRule> by_rule{};
    /// Those that the model tests, from the highest index down. None for a model that id3 2.0 saved.
    std::vector<Column> columns{};
};

}  // namespace id3
