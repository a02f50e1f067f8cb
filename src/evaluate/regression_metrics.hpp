// How far a model's estimates fall from the actual numbers, in memory that does not grow with the rows.
#pragma once

#include <id3/metrics.hpp>
#include <unordered_map>

#include "model/rule_set.hpp"
#include "text/wide_numbers.hpp"

namespace id3 {

// Counts rows by their actual number and their estimate, in squares whose side is a power of two: the least
// that covers them all with `most_across` squares. So the order of the rows makes no difference.
class ScatterGrid {
public:
    static constexpr std::int64_t most_across = 80;

    using Square = Metrics::Scatter::Square;

    // An estimate that overflowed is left out.
    void record(double actual, double estimate, std::size_t rows);
    void add(const ScatterGrid& more);

    [[nodiscard]] Metrics::Scatter scatter() const;

private:
    void cover(Extent more);
    void count(const Square& square);
    [[nodiscard]] std::int64_t step_of(double number) const;

    Extent extent_;
    double side_ = 0x1p-1000;
    // By the steps of the two numbers, each modulo `most_across`, which tells apart all that occur.
    std::unordered_map<std::int64_t, Square> squares_;
};

// The scatter costs a narrow file half as much time again, so it is gathered only for a plot.
enum class WithScatter { no, yes };

// The sums behind the metrics of one model. Those of several folds add up to a cross-validation's.
class RegressionTotals {
public:
    explicit RegressionTotals(WithScatter with_scatter = WithScatter::yes);

    void record(double actual, double estimate, double training_mean, Amount amount);
    void add(const RegressionTotals& more);

    [[nodiscard]] Metrics metrics() const;
    [[nodiscard]] Metrics::ByRule as_one_rule() const;

private:
    struct Sums {
        WideFloat plain = 0;
        WideFloat absolute = 0;
        WideFloat squared = 0;

        void add(WideFloat value, WideFloat origin, WideFloat weight);
        void add(const Sums& more);
    };

    [[nodiscard]] double mean() const;
    [[nodiscard]] double rmse_of(const Sums& errors) const;
    [[nodiscard]] std::optional<double> r2_of(const Sums& errors) const;

    std::size_t rows_ = 0;
    WideFloat weight_ = 0;
    double first_actual_ = 0;
    Sums actuals_;  // measured from the first, so that their variance does not cancel
    Sums errors_;
    Sums baseline_errors_;
    std::optional<ScatterGrid> scatter_;
};

// Adds up the errors of one model, to which it refers.
class RegressionEvaluator {
public:
    RegressionEvaluator(const RuleSet& model, WithScatter with_scatter);

    // `answers` are by row. A row whose target is missing is passed over.
    void record(const Cells& cells, std::span<const AnswerId> answers);

    [[nodiscard]] Metrics metrics() const;  // with those of each rule

private:
    const RuleSet& model_;
    RegressionTotals all_;
    std::vector<RegressionTotals> by_answer_;  // none for a sum
    bool is_weighted_ = false;
};

}  // namespace id3
