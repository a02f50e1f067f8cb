// What became of the rows that a classifier was tried on, in memory that does not grow with them.
#pragma once

#include <unordered_map>
#include <vector>

#include "evaluate/ranking.hpp"
#include "model/answer/class_answers.hpp"
#include "model/shape/shape.hpp"

namespace id3 {

// Only the cells that occur are kept, since the matrix can have 10,000 rows.
class Confusion {
public:
    struct Cell {
        ClassId actual;
        ClassId predicted;
        Amount amount;
    };

    void add(const Cell& cell) { amounts_[key(cell.actual, cell.predicted)] += cell.amount; }
    [[nodiscard]] Amount at(ClassId actual, ClassId predicted) const;
    [[nodiscard]] std::vector<Cell> cells() const;  // by actual class, then predicted

private:
    static std::uint64_t key(ClassId actual, ClassId predicted) {
        return std::uint64_t{actual} << 32 | predicted;
    }

    std::unordered_map<std::uint64_t, Amount> amounts_;
};

// Of one rule or fallback.
struct RuleOutcome {
    AnswerId answer = overall_answer;
    RiskGroup group{};  // its probability and positives are 0 unless a class is positive
    Amount correct{};
};

// Among those of one model.
inline const RuleOutcome& outcome_at(std::span<const RuleOutcome> outcomes, AnswerId rule) {
    return *std::ranges::lower_bound(outcomes, rule, {}, &RuleOutcome::answer);
}

struct Outcomes {
    Confusion confusion{};
    std::vector<RuleOutcome> by_rule{};  // every rule and each fallback that answered, of each model in turn
    Amount baseline_correct{};           // by always answering the training majority
    // Within each model, since the rates of two folds are not on one scale: each is low where its test is
    // high.
    PairCount pairs{};
    long double squared_weights = 0;

    void add(const Outcomes& other);
    [[nodiscard]] Ranking ranking() const;
};

// Of the training rows, from the counts that the model keeps of them.
Outcomes training_outcomes(const Shape& shape, const ClassAnswers& answers);

// Collects the outcomes of one model, to which it refers.
class Scorecard {
public:
    Scorecard(const Shape& shape, const ClassAnswers& answers, std::optional<ClassId> positive)
        : shape_(shape), answers_(answers), positive_(positive), by_answer_(shape.size()) {}

    void record(AnswerId given, ClassId actual, Amount amount);
    [[nodiscard]] Outcomes finish() &&;

private:
    struct Entry {
        Amount all;
        Amount correct;
        Amount positives;
    };

    const Shape& shape_;
    const ClassAnswers& answers_;
    std::optional<ClassId> positive_;
    std::vector<Entry> by_answer_;
    Outcomes outcomes_;
};

}  // namespace id3
