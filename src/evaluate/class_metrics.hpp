// How a classifier's answers compare with the true classes, in memory that does not grow with the rows.
#pragma once

#include <id3/metrics.hpp>
#include <unordered_map>

#include "evaluate/ranking.hpp"
#include "model/rule_set.hpp"

namespace id3 {

// Only the cells that occur are kept, since the matrix can have 10,000 rows.
class ConfusionMatrix {
public:
    struct Cell {
        ClassId actual;
        ClassId predicted;
        Amount amount;
    };

    void add(const Cell& cell) { amounts_[key(cell.actual, cell.predicted)] += cell.amount; }
    [[nodiscard]] std::vector<Cell> cells() const;  // by actual class, then predicted

private:
    static std::uint64_t key(ClassId actual, ClassId predicted) {
        return std::uint64_t{actual} << 32 | predicted;
    }

    std::unordered_map<std::uint64_t, Amount> amounts_;
};

// The sums behind the metrics of one model. Those of several folds add up to a cross-validation's.
struct ClassTotals {
    ConfusionMatrix confusion{};
    std::vector<RiskGroup> groups{};  // every rule, and each fallback that answered
    Amount baseline_correct{};        // by always answering the training majority
    // Pairs are counted within each fold, since the rates of two folds are not on one scale: a fold's
    // training rate is low just where its test rate is high.
    PairCount pairs{};
    long double squared_weights = 0;

    void add(const ClassTotals& more);
};

// What is known of the test rows beside their totals.
struct TestRows {
    std::vector<std::string> labels;  // the model's classes, then any that only these rows have
    bool are_weighted = false;
};

// `single_answer` is the best class to give to all the training rows, for the baseline's cost.
Metrics metrics_of(const ClassTotals& totals, const TestRows& rows, const Objective& objective,
                   ClassId single_answer);

// Counts the outcomes of one model, to whose shape and answers it refers.
class ClassEvaluator {
public:
    ClassEvaluator(const Shape& shape, const Answers& answers)
        : shape_(shape), answers_(answers), by_answer_(shape.size()) {}

    void record(AnswerId given, ClassId actual, Amount amount);

    [[nodiscard]] ClassTotals totals() const;
    [[nodiscard]] Metrics metrics(const TestRows& rows) const;  // with those of each rule

private:
    struct Outcome {
        Amount all;
        Amount correct;
        Amount positives;

        void add(const Outcome& more);
    };

    const Shape& shape_;
    const Answers& answers_;
    std::vector<Outcome> by_answer_;
    ConfusionMatrix confusion_;
    long double squared_weights_ = 0;
};

// A classifier's counts are enough to give its metrics on its own training rows.
Metrics training_metrics(const RuleSet& model);

}  // namespace id3
