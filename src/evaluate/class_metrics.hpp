// How a model's answers compare with the true classes.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "model/answer/class_answers.hpp"

namespace id3 {

// Only the cells of the confusion matrix that occur are kept, since it can have 10,000 rows.
class Outcomes {
public:
    void record(const ClassAnswers& answers, AnswerId given, bool is_fallback, ClassId actual);

    // `actual_label` renumbers the other's true classes.
    template <typename Renumber>
    void add(const Outcomes& other, const Renumber& actual_label) {
        other.for_each([&](ClassId actual, ClassId predicted, std::size_t rows) {
            rows_of_pair_[key(actual_label(actual), predicted)] += rows;
        });
        baseline_correct += other.baseline_correct;
        fallbacks += other.fallbacks;
    }

    template <typename Use>
    void for_each(const Use& use) const {
        for (const auto& [pair, rows] : rows_of_pair_)
            use(static_cast<ClassId>(pair >> 32), static_cast<ClassId>(pair), rows);
    }

    [[nodiscard]] std::size_t rows(ClassId actual, ClassId predicted) const;

    std::size_t baseline_correct = 0;  // by always answering the training majority
    std::size_t fallbacks = 0;

private:
    static std::uint64_t key(ClassId actual, ClassId predicted) {
        return std::uint64_t{actual} << 32 | predicted;
    }

    std::unordered_map<std::uint64_t, std::size_t> rows_of_pair_;
};

struct ClassScore {
    std::size_t actual = 0;
    std::size_t predicted = 0;
    std::size_t correct = 0;

    // Each is empty where it would be 0 out of 0.
    [[nodiscard]] std::optional<double> precision() const;
    [[nodiscard]] std::optional<double> recall() const;
    [[nodiscard]] std::optional<double> f1() const;
};

struct Interval {
    double low = 0;
    double high = 0;
};

// Wilson's 95% interval for a share.
Interval wilson_interval(std::size_t successes, std::size_t trials);

struct ClassMetrics {
    // `all_labels` are the model's classes, then any that only the test rows have.
    ClassMetrics(std::vector<std::string> all_labels, Outcomes all_outcomes);

    std::vector<std::string> labels;
    Outcomes outcomes;
    std::vector<ClassScore> classes;
    std::size_t rows = 0;
    std::size_t correct = 0;

    [[nodiscard]] double accuracy() const { return static_cast<double>(correct) / static_cast<double>(rows); }
    [[nodiscard]] double baseline() const {
        return static_cast<double>(outcomes.baseline_correct) / static_cast<double>(rows);
    }
};

}  // namespace id3
