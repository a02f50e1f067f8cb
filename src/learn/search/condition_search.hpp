// The best one condition, where each row has something to gain or to lose by passing it. A split search
// asks which rows belong together; this asks which rows to take, once it is settled what they would be told.
#pragma once

#include "learn/tally/features.hpp"
#include "model/shape/condition.hpp"

namespace id3 {

// Of some rows together. Neither is below zero.
struct Balance {
    double gain = 0;
    double harm = 0;

    Balance& operator+=(Balance more) { return *this = *this + more; }
    friend Balance operator+(Balance a, Balance b) { return {a.gain + b.gain, a.harm + b.harm}; }
    friend Balance operator-(Balance a, Balance b) { return {a.gain - b.gain, a.harm - b.harm}; }
};

struct Stake {
    RowId row = 0;
    double gain = 0;  // if it passes; a harm is below zero

    [[nodiscard]] Balance balance() const { return {std::max(gain, 0.0), std::max(-gain, 0.0)}; }
};

using Stakes = std::span<const Stake>;

Balance balance_of(Stakes stakes);

// How much there is to read: 1 for each bound or listed value, and ½ for "or is missing".
double length_of(const Condition& condition);

struct FoundCondition {
    Condition condition;
    double merit = 0;  // less the price of its length
};

// Holds scratch memory, so each thread needs its own. Ties go to the leftmost column.
class ConditionSearch {
public:
    // It passes over a column with more categories than that.
    explicit ConditionSearch(const Features& features, Code most_values = missing_code)
        : features_(&features), most_values_(most_values) {}

    // Its merit is the gain less the harm. Empty unless that is above `to_beat`.
    std::optional<FoundCondition> most_gainful(Stakes stakes, double price, double to_beat,
                                               std::optional<ColumnId> except = {});

    // Its merit is FOIL's gain: the gain that it keeps, times the logarithm of how much purer that becomes.
    // So it finds the first steps of a rule that pays only when it is whole.
    std::optional<FoundCondition> most_enriching(Stakes stakes, double price);

    // Roughly the cells that it has looked at.
    [[nodiscard]] std::size_t work() const { return work_; }

private:
    template <typename Merit>
    std::optional<FoundCondition> best(Stakes stakes, const Merit& merit, double price, double to_beat,
                                       std::optional<ColumnId> except);
    void add_up_slots(Stakes stakes);
    std::span<const Balance> by_code(Stakes stakes, const Feature& feature);

    const Features* features_;
    Code most_values_;
    std::vector<Balance> by_slot_code_;
    std::vector<Balance> by_wide_code_;
    std::size_t work_ = 0;
};

}  // namespace id3
