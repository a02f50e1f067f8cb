// How well a model's shares of one class put that class's rows first.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "model/answers.hpp"
#include "text/wide_numbers.hpp"

namespace id3 {

// Rows that were all given one probability.
struct RiskGroup {
    std::optional<std::size_t> rule{};
    double probability = 0;
    Amount all{};
    Amount positives{};

    // None without rows.
    [[nodiscard]] std::optional<double> rate() const {
        return all.rows == 0 ? std::nullopt : std::optional(share_of(positives, all));
    }

    void add(const RiskGroup& more) {
        all += more.all;
        positives += more.positives;
    }
};

// An answer's own training rows.
RiskGroup training_group(const Answers& answers, AnswerId answer, ClassId positive);

// A step down the ranking. The shares are running totals, by weight.
struct CumulativeGain {
    RiskGroup group{};
    double rows = 0;
    std::optional<double> positives{};  // none if there are none at all
};

// Of a positive row and another, by weight.
struct PairCount {
    WideFloat all = 0;
    WideFloat in_order = 0;  // with a tie as half

    // None without rows of both kinds.
    [[nodiscard]] std::optional<double> auc() const {
        return all > 0 ? std::optional(static_cast<double>(in_order / all)) : std::nullopt;
    }
};

class Ranking {
public:
    // Some group must hold rows. Those of equal probability keep their order.
    explicit Ranking(std::vector<RiskGroup> groups);

    [[nodiscard]] PairCount pairs() const;

    // The pairs that one row of weight 1 is in, if it is positive and if it is not.
    struct Placement {
        PairCount of_positive;
        PairCount of_other;
    };
    [[nodiscard]] std::map<double, Placement> placements() const;  // by probability

    [[nodiscard]] double mean_probability() const;

    // The mean square of the probability less the outcome, which is 1 or 0.
    [[nodiscard]] double brier() const;

    // From the highest probability down.
    [[nodiscard]] std::vector<CumulativeGain> gains() const;

    // The same with a step for each distinct probability.
    [[nodiscard]] std::vector<CumulativeGain> curve() const;

    // The same in about ten steps, for groups that are not the rules of one tree.
    [[nodiscard]] std::vector<CumulativeGain> deciles() const;

private:
    std::vector<RiskGroup> groups_;
    Amount all_;
    Amount positives_;
};

}  // namespace id3
