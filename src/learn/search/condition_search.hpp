// The best single condition, when each row has a known gain or harm from passing it. Rule lists and TAO use
// it, since they fix the answers first and then ask which rows should get them.
#pragma once

#include "learn/split/features.hpp"
#include "model/condition.hpp"

namespace id3 {

// The gains and the harms of some rows, summed apart. Neither is below zero.
struct GainSums {
    double gain = 0;
    double harm = 0;

    GainSums& operator+=(GainSums more) { return *this = *this + more; }
    friend GainSums operator+(GainSums a, GainSums b) { return {a.gain + b.gain, a.harm + b.harm}; }
    friend GainSums operator-(GainSums a, GainSums b) { return {a.gain - b.gain, a.harm - b.harm}; }
};

struct RowGain {
    RowId row = 0;
    double gain = 0;  // if the row passes; negative for a harm

    [[nodiscard]] GainSums sums() const { return {std::max(gain, 0.0), std::max(-gain, 0.0)}; }
};

using RowGains = std::span<const RowGain>;

GainSums sum_gains(RowGains gains);

// A condition's description length: 1 for each bound or listed value, and ½ for "or is missing".
double length_of(const Condition& condition);

struct FoundCondition {
    Condition condition;
    double merit = 0;  // less the penalty on its length
};

// Holds scratch memory, so each thread needs its own. Ties go to the leftmost column.
class ConditionSearch {
public:
    // It skips a column with more than `max_values` categories.
    explicit ConditionSearch(const Features& features, Code max_values = missing_code)
        : features_(&features), max_values_(max_values) {}

    // Maximises the gain less the harm. Empty unless the best is above `to_beat`.
    std::optional<FoundCondition> best_by_net_gain(RowGains gains, double penalty, double to_beat,
                                                   std::optional<ColumnId> except = {});

    // Maximises FOIL's gain: the gain that is kept, times the logarithm of the rise in precision. That finds
    // the first conditions of a rule that pays only when it is whole.
    std::optional<FoundCondition> best_by_foil_gain(RowGains gains, double penalty);

    // Roughly the cells that it has looked at.
    [[nodiscard]] std::size_t work() const { return work_; }

private:
    template <typename Merit>
    std::optional<FoundCondition> best(RowGains gains, const Merit& merit, double penalty, double to_beat,
                                       std::optional<ColumnId> except);
    void add_up_slots(RowGains gains);
    std::span<const GainSums> by_code(RowGains gains, const Feature& feature);

    const Features* features_;
    Code max_values_;
    std::vector<GainSums> by_slot_code_;
    std::vector<GainSums> by_wide_code_;
    std::size_t work_ = 0;
};

}  // namespace id3
