#include "evaluate/intervals.hpp"

#include <algorithm>
#include <cmath>

#include "text/wide_numbers.hpp"

namespace id3 {
// By the first terms of its Cornish-Fisher expansion.
double t_95(double degrees_of_freedom) {
    constexpr double z = z_95;
    constexpr double first = z * (z * z + 1) / 4;
    constexpr double second = z * ((5 * z * z + 16) * z * z + 3) / 96;
    return z + (first + second / degrees_of_freedom) / degrees_of_freedom;
}

Metrics::Range Proportion::interval(double z) const {
    const double hits = share * trials;
    const double centre = (hits + z * z / 2) / (trials + z * z);
    const double radius = z * std::sqrt(hits * (1 - share) + z * z / 4) / (trials + z * z);
    return {share == 0 ? 0 : std::max(centre - radius, std::nextafter(0.0, 1.0)),
            share == 1 ? 1 : std::min(centre + radius, std::nextafter(1.0, 0.0))};
}

bool differ_beyond_chance(Proportion one, Proportion other) {
    const auto [lower, higher] = std::minmax(one, other, [](auto a, auto b) { return a.share < b.share; });
    return higher.share - lower.share >
           std::hypot(lower.interval(z_99).high - lower.share, higher.share - higher.interval(z_99).low);
}

// A cluster is worth one trial if its rows all agree, and that needs no estimate.
double effective_trials(double share, ClusterVariance estimate) {
    constexpr double certain = 1e40;
    const auto [variance, clusters, rarer_clusters, degrees_of_freedom] = estimate;
    if (share == 0 || share == 1 || degrees_of_freedom < 1) return clusters;
    const double trials = std::min(share * (1 - share) / variance, certain);
    const double allowance =
        degrees_of_freedom / rarer_clusters * std::pow(z_95 / t_95(degrees_of_freedom), 2);
    return std::max(trials * allowance, std::min(trials, clusters));
}

void ShareSums::add_rows(bool are_hits, Amount rows, WideFloat squared_weights) {
    all_ += rows;
    if (are_hits) hits_ += rows;
    (are_hits ? hits_squared_ : misses_squared_) += squared_weights;
}

void ShareSums::add_group(Amount hits, Amount misses) {
    const WideFloat hit_weight = hits.weight;
    const WideFloat missed_weight = misses.weight;
    add_rows(true, hits, hit_weight * hit_weight);
    add_rows(false, misses, missed_weight * missed_weight);
    hits_times_misses_ += hit_weight * missed_weight;
    has_groups_ = true;
}

void ShareSums::add(const ShareSums& more) {
    hits_ += more.hits_;
    all_ += more.all_;
    hits_squared_ += more.hits_squared_;
    misses_squared_ += more.misses_squared_;
    hits_times_misses_ += more.hits_times_misses_;
    has_groups_ = has_groups_ || more.has_groups_;
}

double ShareSums::clusters() const {
    const WideFloat weight = all_.weight;
    return static_cast<double>(weight * weight / (hits_squared_ + 2 * hits_times_misses_ + misses_squared_));
}

Proportion ShareSums::proportion() const {
    const double share = share_of(hits_, all_);
    if (!has_groups_ || share == 0 || share == 1) return {share, clusters()};
    // The sum over the clusters of (hits − share × all)², which is the sandwich estimate.
    const WideFloat squares = (1 - share) * (1 - share) * hits_squared_ -
                              2 * share * (1 - share) * hits_times_misses_ + share * share * misses_squared_;
    const auto variance = static_cast<double>(std::max(squares, WideFloat{0}) / all_.weight / all_.weight);
    const WideFloat hits = hits_.weight;
    const WideFloat misses = all_.weight - hits;
    const auto rarer =
        static_cast<double>(std::min(hits * hits / hits_squared_, misses * misses / misses_squared_));
    return {share,
            std::min(effective_trials(share, {variance, clusters(), rarer}), static_cast<double>(all_.rows))};
}

}  // namespace id3
