// What a row must satisfy to take a branch, or a whole path. Every printer and export starts from this.
#pragma once

#include <optional>
#include <vector>

#include "model/shape/split.hpp"

namespace id3 {

// Which filled cells pass.
enum class Test : std::uint8_t {
    equals,   // values[0]
    one_of,   // any of `values`
    none_of,  // any category outside `values`, unseen ones too
    range,    // above < number <= up_to, with at least one of the bounds
    any,      // all: "is not missing"
    none,     // none: "is missing"
};

struct Condition {
    ColumnId column = 0;
    Test test = Test::any;
    std::vector<Code> values{};  // ascending
    std::optional<double> above{};
    std::optional<double> up_to{};
    bool or_missing = false;  // a missing cell passes too

    // Its listed values and its bounds.
    [[nodiscard]] std::size_t operands() const { return values.size() + (above ? 1 : 0) + (up_to ? 1 : 0); }

    bool operator==(const Condition&) const = default;
};

// The routing rule of a rule list. A missing cell fails unless the condition says otherwise.
inline bool passes(const Condition& condition, double number) {
    if (std::isnan(number)) return condition.or_missing;
    // Without a branch instruction, which would be mispredicted for every other row.
    return (static_cast<int>(condition.test != Test::none) &
            static_cast<int>(number > condition.above.value_or(-HUGE_VAL)) &
            static_cast<int>(number <= condition.up_to.value_or(HUGE_VAL))) != 0;
}
bool passes(const Condition& condition, Code code);
bool passes(const Condition& condition, const Cells& cells, std::size_t row);

Condition condition_of(const Split& split, BranchId branch);

// What passes both, for two conditions on one column of which `later` narrows the other.
Condition both(const Condition& earlier, const Condition& later);

}  // namespace id3
