// The tests that a model puts to a row: the split of a node, and the condition of a rule. Each has one
// routing function, which growing, pruning and predicting all call.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "table/dataset.hpp"

namespace id3 {

using BranchId = std::uint32_t;

enum class SplitKind : std::uint8_t {
    value,      // branch i takes values[i]
    group,      // branch 0 takes `values`, branch 1 every other category
    threshold,  // branch 0 takes numbers up to `threshold`, branch 1 those above
    presence,   // branch 0 takes every filled cell, which leaves branch 1 for the missing
};

struct Split {
    ColumnId column = 0;
    SplitKind kind = SplitKind::value;
    double threshold = 0;
    std::vector<Code> values{};  // ascending
    // Unset if no training row here lacked the value. At filled_branches(), it is a branch of its own.
    std::optional<BranchId> missing_branch{};

    [[nodiscard]] BranchId filled_branches() const {
        if (kind == SplitKind::value) return static_cast<BranchId>(values.size());
        return kind == SplitKind::presence ? 1 : 2;
    }

    [[nodiscard]] BranchId branches() const {
        return filled_branches() + (missing_branch == filled_branches() ? 1 : 0);
    }

    bool operator==(const Split&) const = default;
};

// Each branch_of is empty when no branch fits.

inline std::optional<BranchId> branch_of(const Split& split, double number) {
    if (std::isnan(number)) return split.missing_branch;
    return static_cast<BranchId>(split.kind == SplitKind::threshold) &
           static_cast<BranchId>(number > split.threshold);
}

inline std::optional<BranchId> branch_of(const Split& split, Code code) {
    if (code == missing_code) return split.missing_branch;
    if (split.kind == SplitKind::presence) return 0;
    const auto place = std::ranges::lower_bound(split.values, code);
    const bool listed = place != split.values.end() && *place == code;
    if (split.kind == SplitKind::group) return listed ? 0 : 1;
    if (!listed) return std::nullopt;
    return static_cast<BranchId>(place - split.values.begin());
}

inline std::optional<BranchId> branch_of(const Split& split, const Cells& cells, std::size_t row) {
    const Column& column = cells.columns[split.column];
    return column.numbers.empty() ? branch_of(split, column.codes[row])
                                  : branch_of(split, column.numbers[row]);
}

// Which filled cells pass.
enum class Test : std::uint8_t {
    equals,   // values[0]
    one_of,   // any of `values`
    none_of,  // any category outside `values`, unseen ones too
    range,    // above < number <= up_to, with at least one of the bounds
    any,      // all: "is not missing"
    none,     // none: "is missing"
};

// The next number down, which turns `x >= 2` into `x > just_below(2)`.
inline double just_below(double number) {
    return std::nextafter(number, -HUGE_VAL);
}

// One end of a range, as people and programs read it.
struct Bound {
    std::string_view comparator;  // ">", ">=", "<" or "<="
    double number = 0;
};

struct Condition {
    ColumnId column = 0;
    Test test = Test::any;
    std::vector<Code> values{};  // ascending
    std::optional<double> above{};
    std::optional<double> up_to{};
    bool or_missing = false;  // a missing cell passes too

    // A person wrote `>= 2` or `< 2`. The bound is then just_below(2), but is shown as it was written.
    bool is_written_from = false;
    bool is_written_below = false;

    [[nodiscard]] std::optional<Bound> lower_bound() const;
    [[nodiscard]] std::optional<Bound> upper_bound() const;

    [[nodiscard]] bool is_impossible() const { return test == Test::none && !or_missing; }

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

// The conditions of a rule: one at most for each column.
using Premise = std::vector<Condition>;

inline bool meets(const Premise& premise, const Cells& cells, std::size_t row) {
    return std::ranges::all_of(premise, [&](const Condition& each) { return passes(each, cells, row); });
}

// As `meets`, for many rows at once. They keep their order.
Buffer<RowId> rows_meeting(const Premise& premise, const Cells& cells, Rows rows);

// Ascending, without repeats.
std::vector<ColumnId> columns_tested_by(std::span<const Premise> premises);

// A range is two, and a set one for each value that it lists.
std::size_t count_conditions(std::span<const Premise> premises);

Condition condition_of(const Split& split, BranchId branch);

// What passes both, for two conditions on one column.
Condition intersection(const Condition& earlier, const Condition& later);

// The cells that fail it pass just one of these. There are two only for a range with both bounds.
std::vector<Condition> complement_of(const Condition& condition);

// A range with both bounds becomes two conditions, the lower bound first. Any other stays as it is.
std::vector<Condition> with_bounds_apart(const Condition& condition);

}  // namespace id3
