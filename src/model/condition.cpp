#include "model/condition.hpp"

#include <array>
#include <iterator>
#include <set>

namespace id3 {
namespace {

Condition both_ranges(const Condition& a, const Condition& b) {
    Condition merged = a;
    if (b.above > a.above) {
        merged.above = b.above;
        merged.is_written_from = b.is_written_from;
    }
    if (b.up_to.value_or(HUGE_VAL) < a.up_to.value_or(HUGE_VAL)) {
        merged.up_to = b.up_to;
        merged.is_written_below = b.is_written_below;
    }
    if (merged.above && merged.up_to && *merged.above >= *merged.up_to) return {a.column, Test::none};
    return merged;
}

Condition both_sets(const Condition& a, const Condition& b) {
    Condition merged{.column = a.column, .test = Test::one_of};
    const auto into = std::back_inserter(merged.values);
    if (a.test == Test::none_of && b.test == Test::none_of) {
        merged.test = Test::none_of;
        std::ranges::set_union(a.values, b.values, into);
    } else if (a.test == Test::none_of) {
        std::ranges::set_difference(b.values, a.values, into);
    } else if (b.test == Test::none_of) {
        std::ranges::set_difference(a.values, b.values, into);
    } else {
        std::ranges::set_intersection(a.values, b.values, into);
    }
    if (merged.values.empty()) {
        merged.test = Test::none;
    } else if (a.test == Test::equals || b.test == Test::equals) {
        merged.test = Test::equals;
    }
    return merged;
}

Condition intersection_on_filled_cells(const Condition& a, const Condition& b) {
    if (a.test == Test::none || b.test == Test::any) return a;
    if (b.test == Test::none || a.test == Test::any) return b;
    return a.test == Test::range ? both_ranges(a, b) : both_sets(a, b);
}

double just_above(double number) {
    return std::nextafter(number, HUGE_VAL) + 0.0;  // the sum turns -0 into 0
}

}  // namespace

std::optional<Bound> Condition::lower_bound() const {
    if (!above) return std::nullopt;
    return is_written_from ? Bound{">=", just_above(*above)} : Bound{">", *above};
}

std::optional<Bound> Condition::upper_bound() const {
    if (!up_to) return std::nullopt;
    return is_written_below ? Bound{"<", just_above(*up_to)} : Bound{"<=", *up_to};
}

bool passes(const Condition& condition, Code code) {
    if (code == missing_code) return condition.or_missing;
    const bool wants_others = condition.test == Test::none_of || condition.test == Test::any;
    return std::ranges::binary_search(condition.values, code) != wants_others;
}

bool passes(const Condition& condition, const Cells& cells, std::size_t row) {
    const Column& column = cells.columns[condition.column];
    return column.numbers.empty() ? passes(condition, column.codes[row])
                                  : passes(condition, column.numbers[row]);
}

Buffer<RowId> rows_meeting(const Premise& premise, const Cells& cells, Rows rows) {
    Buffer<RowId> kept(rows.begin(), rows.end());
    const auto keep_if = [&](const auto& row_passes) {
        // Without a branch instruction, which would be mispredicted for every other row.
        std::size_t count = 0;
        for (const RowId row : kept) {
            kept[count] = row;
            count += row_passes(row) ? 1 : 0;
        }
        kept.resize(count);
    };
    for (const Condition& condition : premise) {
        const Column& column = cells.columns[condition.column];
        if (!column.numbers.empty()) {
            keep_if([&](RowId row) { return passes(condition, column.numbers[row]); });
            continue;
        }
        // A missing cell wraps round to the first entry, and all unlisted codes past the last share one.
        std::vector<std::uint8_t> by_code(condition.values.empty() ? 2 : condition.values.back() + 3);
        for (Code entry = 0; entry < by_code.size(); ++entry)
            by_code[entry] = passes(condition, entry - 1) ? 1 : 0;
        column.codes.with_reader([&, last = static_cast<Code>(by_code.size() - 1)](auto code_at) {
            keep_if([&](RowId row) { return by_code[std::min(code_at(row) + 1, last)] != 0; });
        });
    }
    return kept;
}

std::vector<ColumnId> columns_tested_by(std::span<const Premise> premises) {
    std::set<ColumnId> columns;
    for (const Premise& premise : premises) {
        for (const Condition& condition : premise) columns.insert(condition.column);
    }
    return {columns.begin(), columns.end()};
}

std::size_t count_conditions(std::span<const Premise> premises) {
    std::size_t count = 0;
    for (const Premise& premise : premises) {
        for (const Condition& condition : premise) count += std::max<std::size_t>(condition.operands(), 1);
    }
    return count;
}

Condition condition_of(const Split& split, BranchId branch) {
    Condition condition{.column = split.column, .or_missing = split.missing_branch == branch};
    if (branch == split.filled_branches()) {
        condition.test = Test::none;
        return condition;
    }
    switch (split.kind) {
        case SplitKind::value:
            condition.test = Test::equals;
            condition.values = {split.values[branch]};
            break;
        case SplitKind::group:
            condition.test = branch == 0 ? Test::one_of : Test::none_of;
            condition.values = split.values;
            break;
        case SplitKind::threshold:
            condition.test = Test::range;
            (branch == 0 ? condition.up_to : condition.above) = split.threshold;
            break;
        case SplitKind::presence: condition.test = Test::any; break;
    }
    return condition;
}

Condition intersection(const Condition& earlier, const Condition& later) {
    Condition merged = intersection_on_filled_cells(earlier, later);
    merged.or_missing = earlier.or_missing && later.or_missing;
    return merged;
}

std::vector<Condition> complement_of(const Condition& condition) {
    // In the order of Test.
    constexpr std::array opposites{Test::none_of, Test::none_of, Test::one_of,
                                   Test::range,   Test::none,    Test::any};
    std::vector<Condition> parts;
    for (const Condition& part : with_bounds_apart(condition)) {
        parts.push_back({.column = part.column,
                         .test = opposites.at(static_cast<std::size_t>(part.test)),
                         .values = part.values,
                         .above = part.up_to,
                         .up_to = part.above,
                         .or_missing = !part.or_missing && parts.empty(),
                         .is_written_from = part.up_to && part.is_written_below,
                         .is_written_below = part.above && part.is_written_from});
    }
    if (condition.test == Test::none_of && condition.values.size() == 1) parts.front().test = Test::equals;
    return parts;
}

std::vector<Condition> with_bounds_apart(const Condition& condition) {
    if (!condition.above || !condition.up_to) return {condition};
    std::vector<Condition> parts{condition, condition};
    parts.front().up_to.reset();
    parts.back().above.reset();
    return parts;
}

}  // namespace id3
