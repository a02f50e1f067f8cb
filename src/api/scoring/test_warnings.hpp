// What a person should know before relying on the figures of a test.
#pragma once

#include <id3/metrics.hpp>
#include <unordered_set>

#include "model/rule_set.hpp"
#include "read/conform.hpp"
#include "render/report/metrics_report.hpp"

namespace id3 {

// If the model does no better than its baseline, or if the target has shifted since training.
void warn_about(const RuleSet& model, const Measurement& measurement, const Feedback& feedback);

// Counts the groups of the rows that are measured.
class GroupCount {
public:
    void add(const Cells& cells);

    // As Metrics::groups.
    [[nodiscard]] std::optional<std::size_t> total() const {
        return keys_.empty() ? std::nullopt : std::optional(keys_.size() + lone_rows_);
    }

    // `in_training` ascend.
    void warn_if_seen(std::span<const GroupKey> in_training, const BatchReader& reader,
                      const Feedback& feedback) const;

private:
    std::unordered_set<GroupKey> keys_;
    std::size_t lone_rows_ = 0;
};

}  // namespace id3
