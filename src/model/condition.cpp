#include "model/condition.hpp"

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

std::vector<Condition> with_bounds_apart(const Condition& condition) {
    if (!condition.above || !condition.up_to) return {condition};
    std::vector<Condition> parts{condition, condition};
    parts.front().up_to.reset();
    parts.back().above.reset();
    return parts;
}

}  // namespace id3
