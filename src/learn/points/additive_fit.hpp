// Ridge regression, logistic for a class and least squares for a number, on one indicator for each rule.
#pragma once

#include <cstdint>
#include <optional>

#include "model/class_counts.hpp"
#include "model/spread.hpp"
#include "table/limits.hpp"

namespace id3 {

// What a fit reads of the selected rows. The arrays are by row of the table.
struct Responses {
    // `positive` is set for classes.
    Responses(const Selection& selection, std::optional<ClassId> positive);

    Rows rows;
    std::optional<Spread> spread{};  // of a numeric target
    Buffer<double> values;           // 1 or 0 for a class; for a number, in standard deviations from the mean
    Buffer<double> weights;          // an average row weighs 1, and a row that is not selected 0

    // Of one unit of weight, whose value the linear predictor estimates: twice the log loss, or the squared
    // error.
    [[nodiscard]] double deviance(double value, double predictor) const;
};

// Some coefficients, and the inverse of the curvature of the deviance about them.
struct Estimates {
    std::vector<double> coefficients{0};  // the intercept, and then one for each rule
    std::vector<double> covariances{0};   // a square matrix

    [[nodiscard]] double covariance(std::size_t first, std::size_t second) const {
        return covariances[first * coefficients.size() + second];
    }

    // Holds one coefficient at a value, and moves the free ones to make up for it. Returns the rise in the
    // deviance, to second order.
    double hold(std::size_t index, double value);
};

// It refers to the responses. Rows that fit the same rules are counted together, so solving passes over no
// row.
class AdditiveFit {
public:
    // `offsets` are by row of the table, if there are any, and are a fixed part of the linear predictor.
    explicit AdditiveFit(const Responses& responses, std::span<const double> offsets = {});

    // After any of these, the figures below are stale until `solve`.
    void add_rule(Rows fitting);
    void set_rows(std::size_t rule, Rows fitting);
    void remove_rule(std::size_t rule);

    // By Newton's method, from the coefficients so far.
    void solve();

    [[nodiscard]] std::size_t size() const { return estimates_.coefficients.size() - 1; }
    [[nodiscard]] const Estimates& estimates() const { return estimates_; }
    [[nodiscard]] double coefficient(std::size_t rule) const { return estimates_.coefficients[rule + 1]; }
    [[nodiscard]] double deviance() const { return deviance_; }
    [[nodiscard]] double ridge() const;

    // The fall in deviance that a rule of pure noise brings on average.
    [[nodiscard]] double dispersion() const;

    // Half the slope of a row's deviance downhill, and half its curvature.
    [[nodiscard]] double gradient(RowId row) const {
        return responses_->weights[row] * (responses_->values[row] - patterns_[pattern_of_[row]].mean);
    }
    [[nodiscard]] double hessian(RowId row) const {
        return responses_->weights[row] * patterns_[pattern_of_[row]].variance;
    }

    // The rise in a row's deviance, if that were added to its linear predictor.
    [[nodiscard]] double cost_of_shifting(RowId row, double shift) const;

    // One Newton step for a further rule, net of what the other rules can do in its place.
    struct Addition {
        double coefficient = 0;
        double gain = 0;  // the fall in deviance
    };
    [[nodiscard]] Addition try_adding(Rows fitting) const;

    // The rise in deviance, once the other rules have made up for it: Wald's statistic.
    [[nodiscard]] double cost_of_removing(std::size_t rule) const;

private:
    // Some rows that fit the same rules.
    struct Pattern {
        std::uint64_t terms = 1;  // a bit for each coefficient that applies
        static_assert(limits::learned_points < 63);
        double offset = 0;
        double weight = 0;
        double sum = 0;  // of their weighted values
        double mean = 0;
        double variance = 0;
    };

    double evaluate();
    [[nodiscard]] double penalised_deviance() const;
    [[nodiscard]] std::vector<double> newton_step();

    const Responses* responses_;
    std::vector<Pattern> patterns_;
    Buffer<std::uint32_t> pattern_of_;  // by row of the table
    Estimates estimates_;
    double weight_ = 0;
    double sum_of_squares_ = 0;
    double deviance_ = 0;
};

}  // namespace id3
