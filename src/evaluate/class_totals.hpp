// Counts a classifier's answers against the true classes, in memory that grows with the groups but not with
// the rows.
#pragma once

#include <map>
#include <unordered_map>

#include "evaluate/intervals.hpp"
#include "evaluate/ranking.hpp"
#include "model/rule_set.hpp"
#include "text/wide_numbers.hpp"

namespace id3 {

// The sums behind the metrics of one model. Those of several folds add up to a cross-validation's.
struct ClassTotals {
    // By actual class and then predicted. Only the cells that occur are kept, since there can be 10,000
    // classes.
    std::map<std::pair<ClassId, ClassId>, Amount> confusion{};
    std::vector<RiskGroup> groups{};  // each rule and each fallback that answered
    Amount baseline_correct{};        // by always answering the training majority
    ShareSums correct{};
    std::size_t fallback_rows = 0;

    // Pairs are counted within each fold, since the rates of two folds are not on one scale: a fold's
    // training rate is low just where its test rate is high.
    PairCount pairs{};
    WideFloat variance_of_pairs = 0;  // of those in order
    double auc_clusters = 0;          // on the side that has fewer
    double auc_degrees_of_freedom = 0;

    void add(const ClassTotals& more);
};

// The rows that one answer took.
struct AnswerTotals {
    Amount correct{};
    ShareSums positives{};

    void add(const AnswerTotals& more) {
        correct += more.correct;
        positives.add(more.positives);
    }
};

// It refers to the shape and the answers.
class ClassEvaluator {
public:
    ClassEvaluator(const Shape& shape, const Answers& answers) : shape_(&shape), answers_(&answers) {}

    void record(AnswerId given, ClassId actual, Amount amount, GroupKey group = no_group);
    void add(const ClassEvaluator& more);

    [[nodiscard]] const Shape& shape() const { return *shape_; }
    [[nodiscard]] const Answers& answers() const { return *answers_; }

    [[nodiscard]] ClassTotals totals() const;
    [[nodiscard]] std::vector<AnswerTotals> by_answer() const;

    struct Outcome {
        GroupKey group = no_group;
        AnswerId given = 0;
        ClassId actual = 0;

        auto operator<=>(const Outcome&) const = default;
    };

    struct Count {
        Amount amount{};
        WideFloat squared_weights = 0;
    };

private:
    struct HashOfOutcome {
        std::size_t operator()(const Outcome& outcome) const noexcept {
            return (static_cast<std::size_t>(outcome.group) * 1'000'003 + outcome.given) * 10'007 +
                   outcome.actual;
        }
    };

    const Shape* shape_;
    const Answers* answers_;
    std::unordered_map<Outcome, Count, HashOfOutcome> counts_;
};

}  // namespace id3
