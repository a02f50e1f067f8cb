// How a model's answers compare with the true classes. Every share goes by weight.
#pragma once

#include <string>

#include "evaluate/outcomes.hpp"

namespace id3 {

struct ClassScore {
    Amount actual{};
    Amount predicted{};
    Amount correct{};

    // Each is empty where it would be 0 out of 0.
    [[nodiscard]] std::optional<double> precision() const;
    [[nodiscard]] std::optional<double> recall() const;
    [[nodiscard]] std::optional<double> f1() const;
};

struct Interval {
    double low = 0;
    double high = 0;
};

// Totals, with the weights scaled to average 1.
struct CostScore {
    double model = 0;
    double baseline = 0;
};

struct ClassMetrics {
    // What the outcomes are of.
    struct Setting {
        std::vector<std::string> labels;  // the model's classes, then any that only the test rows have
        Aim aim;
        ClassId single_answer = 0;  // the best for all the training rows
        bool is_weighted = false;
    };

    ClassMetrics(Setting setting, Outcomes all_outcomes);

    std::vector<std::string> labels;
    std::optional<ClassId> positive;
    bool is_weighted;
    Outcomes outcomes;
    std::vector<ClassScore> classes;
    Amount all;
    Amount correct;
    std::size_t fallbacks = 0;
    std::optional<CostScore> cost;
    std::optional<Ranking> ranking;  // of the positive class

    [[nodiscard]] double accuracy() const { return share_of(correct, all); }
    [[nodiscard]] double baseline() const { return share_of(outcomes.baseline_correct, all); }

    // The chance that a positive row ranks above another.
    [[nodiscard]] std::optional<double> auc() const { return outcomes.pairs.auc(); }

    // The group's rate over that of all these rows. None if it has no rows, or no row at all is positive.
    [[nodiscard]] std::optional<double> lift(const RiskGroup& group) const;

    // Of the accuracy. Unequal weights widen it, as Kish's effective number of rows says.
    [[nodiscard]] Interval interval() const;
};

}  // namespace id3
