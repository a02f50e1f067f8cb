// Confidence intervals for shares, from rows that may be weighted and may come in groups.
#pragma once

#include <id3/metrics.hpp>

#include "table/dataset.hpp"
#include "text/wide_numbers.hpp"

namespace id3 {

// Quantiles of the standard normal distribution, for two-sided intervals.
constexpr double z_95 = 1.959963984540054;
constexpr double z_99 = 2.575829303548901;

// Student's t that matches z_95.
double t_95(double degrees_of_freedom);

// A share that is as uncertain as if it came from so many independent trials.
struct Proportion {
    double share = 0;
    double trials = 0;

    [[nodiscard]] Metrics::Range interval(double z = z_95) const;  // Wilson's
};

// Whether Newcombe's 99% interval for their difference leaves out 0.
bool differ_beyond_chance(Proportion one, Proportion other);

// The variance of a share, as estimated from independent clusters of rows.
struct ClusterVariance {
    double variance = 0;
    // Effective numbers, if their sizes differ: of all the clusters, and of those on the side that has fewer,
    // on which the estimate mostly rests.
    double clusters = 0;
    double rarer_clusters = 0;
    double degrees_of_freedom = rarer_clusters - 1;
};

// Korn and Graubard's effective sample size, which allows for the variance being only an estimate.
double effective_trials(double share, ClusterVariance estimate);

// The sums from which the uncertainty of a share follows. Those of several folds add up.
class ShareSums {
public:
    // Rows that stand alone, and that are all hits or all misses.
    void add_rows(bool are_hits, Amount rows, WideFloat squared_weights);
    void add_group(Amount hits, Amount misses);
    void add(const ShareSums& more);

    [[nodiscard]] Amount hits() const { return hits_; }
    [[nodiscard]] Amount all() const { return all_; }

    // Kish's effective number of the groups and lone rows. Both need some row.
    [[nodiscard]] double clusters() const;
    [[nodiscard]] Proportion proportion() const;

private:
    Amount hits_;
    Amount all_;
    // Over the groups and lone rows.
    WideFloat hits_squared_ = 0;
    WideFloat misses_squared_ = 0;
    WideFloat hits_times_misses_ = 0;
    bool has_groups_ = false;
};

}  // namespace id3
