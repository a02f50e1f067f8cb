// Where a mean lies among those of a tree's rules, which decides its colour and its bar.
#pragma once

#include "model/file/trained_model.hpp"

namespace id3 {

class MeanLevels {
public:
    explicit MeanLevels(const RegressionTree& model) : MeanLevels(model, model.shape.leaves()) {}

    // Among the means of those nodes alone.
    MeanLevels(const RegressionTree& model, std::span<const NodeId> nodes) {
        for (const NodeId node : nodes) means_.include(model.answers[node].mean);
    }

    [[nodiscard]] Extent means() const { return means_; }

    // From 0 for the lowest rule's to 1 for the highest's.
    [[nodiscard]] double of(double mean) const {
        const double half_range = means_.most / 2 - means_.least / 2;
        return half_range > 0 ? std::clamp((mean / 2 - means_.least / 2) / half_range, 0.0, 1.0) : 0.5;
    }

    // Never quite 0, so that the lowest mean shows its colour.
    [[nodiscard]] double bar_of(double mean) const { return std::lerp(0.04, 1.0, of(mean)); }

private:
    Extent means_;
};

}  // namespace id3
