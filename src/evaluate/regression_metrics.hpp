// How far a model's estimates fall from the known answers.
#pragma once

#include <cstddef>
#include <optional>

#include "evaluate/scatter.hpp"
#include "table/amount.hpp"

namespace id3 {

struct Errors {
    double rmse = 0;
    double mae = 0;
    std::optional<double> r2{};  // none if the answers are all the same
};

// The sums are long doubles for their range: the square of a double need not be one.
class RegressionMetrics {
public:
    // For figures that no plot will go with.
    static RegressionMetrics without_scatter();

    void record(double actual, double estimate, double training_mean, Amount amount);
    void add(const RegressionMetrics& more);

    [[nodiscard]] std::size_t rows() const { return rows_; }
    [[nodiscard]] double weight() const { return static_cast<double>(weight_); }
    [[nodiscard]] double mean() const {
        return static_cast<double>(first_actual_ + actuals_.plain / weight_);
    }
    [[nodiscard]] Errors model() const { return errors_of(model_); }
    [[nodiscard]] Errors baseline() const { return errors_of(baseline_); }  // of answering the training mean
    [[nodiscard]] const std::optional<Scatter>& scatter() const { return scatter_; }

private:
    struct Sums {
        long double plain = 0;
        long double absolute = 0;
        long double squared = 0;

        void add(long double value, long double origin, long double weight);
        void add(const Sums& more);
    };

    [[nodiscard]] Errors errors_of(const Sums& misses) const;

    std::size_t rows_ = 0;
    long double weight_ = 0;
    double first_actual_ = 0;
    Sums actuals_;  // measured from the first, so that their variance does not cancel
    Sums model_;
    Sums baseline_;
    std::optional<Scatter> scatter_{Scatter()};
};

}  // namespace id3
