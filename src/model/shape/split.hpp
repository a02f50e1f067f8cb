// The question that a node asks of a row, and the one routing rule that answers it.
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

}  // namespace id3
