#include "evaluate/leakage.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "model/class_counts.hpp"

namespace id3 {
namespace {

constexpr std::size_t least_rows_to_judge = 100;
constexpr double most_baseline = 0.95;
constexpr double leaking_accuracy = 0.995;

// Some rows that have one value and one class. A category counts as its code, and a missing cell as infinity.
struct RowGroup {
    double value = 0;
    ClassId label = 0;
    std::int64_t rows = 0;
};

using RowGroups = std::span<const RowGroup>;

// By value, then by class.
std::vector<RowGroup> row_groups_of(const Cells& cells, ColumnId id, std::size_t stride) {
    const Column& column = cells.columns[id];
    std::vector<RowGroup> all;
    for (std::size_t row = 0; row < cells.rows; row += stride) {
        const double value = column.numbers.empty() ? column.codes[row] : column.numbers[row];
        all.push_back({std::isnan(value) ? HUGE_VAL : value, cells.target.codes[row], cells.copies_of(row)});
    }
    const auto key_of = [](const RowGroup& each) { return std::pair(each.value, each.label); };
    std::ranges::sort(all, {}, key_of);
    std::vector<RowGroup> merged;
    for (const RowGroup& each : all) {
        if (merged.empty() || key_of(merged.back()) != key_of(each))
            merged.push_back({each.value, each.label});
        merged.back().rows += each.rows;
    }
    return merged;
}

RowGroups take_one_value(RowGroups& rest) {
    const auto end = std::ranges::upper_bound(rest, rest.front().value, {}, &RowGroup::value);
    const RowGroups first(rest.begin(), end);
    rest = rest.subspan(first.size());
    return first;
}

// Any value that comes once would be right about its own row, so in the whole table those answer together.
std::int64_t right_by_category(RowGroups rest) {
    std::int64_t right = 0;
    std::map<ClassId, std::int64_t> lone_rows;
    std::int64_t most_lone_rows = 0;
    while (!rest.empty()) {
        const RowGroups value = take_one_value(rest);
        if (value.size() == 1 && value.front().rows == 1) {
            most_lone_rows = std::max(most_lone_rows, ++lone_rows[value.front().label]);
        } else {
            right += std::ranges::max(value, {}, &RowGroup::rows).rows;
        }
    }
    return right + most_lone_rows;
}

// The best division into ranges that each answer one class, by dynamic programming. Enough ranges would fit
// any column, so each must pay for itself.
std::int64_t right_by_ranges(RowGroups rest, std::size_t classes) {
    constexpr std::int64_t penalty_per_range = 2;
    struct Division {
        std::int64_t worth = 0;
        std::int64_t right = 0;
    };
    std::vector<Division> ending_in(classes);
    Division best;
    while (!rest.empty()) {
        const Division with_new_range{best.worth - penalty_per_range, best.right};
        for (const RowGroup& each : take_one_value(rest)) {
            Division& own = ending_in[each.label];
            if (own.worth <= with_new_range.worth) own = with_new_range;
            own = {own.worth + each.rows, own.right + each.rows};
            if (own.worth > best.worth) best = own;
        }
    }
    return best.right;
}

double accuracy_alone(const Dataset& data, ColumnId column, std::size_t stride) {
    const std::vector<RowGroup> groups = row_groups_of(data.cells, column, stride);
    std::int64_t rows = 0;
    for (const RowGroup& each : groups) rows += each.rows;
    const std::int64_t right = data.schema.columns[column].is_numeric()
                                   ? right_by_ranges(groups, data.schema.target.values.size())
                                   : right_by_category(groups);
    return static_cast<double>(right) / static_cast<double>(rows);
}

// Of two rows with one value and two classes, one is wrong. Nearly every column soon shows too many such
// pairs.
bool has_few_clashes(const Dataset& data, ColumnId column, double most) {
    std::vector<Code> unpaired(data.schema.columns[column].values.size() + 1,
                               missing_code);  // by value: a class
    const Codes& values = data.cells.columns[column].codes;
    double clashes = 0;
    for (std::size_t row = 0; row < data.cells.rows && clashes <= most; ++row) {
        Code& other = unpaired[std::min<std::size_t>(values[row], unpaired.size() - 1)];
        const Code label = data.cells.target.codes[row];
        const bool clashes_with_it = other != missing_code && other != label;
        clashes += clashes_with_it ? 1 : 0;
        other = clashes_with_it ? missing_code : label;
    }
    return clashes <= most;
}

// Nearly every numeric column fails on a few rows, which spares it the sorting of all.
bool passes_samples(const Dataset& data, ColumnId column) {
    const std::size_t few = std::max<std::size_t>(128, 32 * data.schema.target.values.size());
    const auto reaches = [&](double least, std::size_t rows) {
        const std::size_t stride = data.cells.rows / rows | 1;
        return stride == 1 || accuracy_alone(data, column, stride) >= least;
    };
    // A few rows say little where some have many copies.
    return (!data.cells.copies.empty() || reaches(0.85, few)) && reaches(0.98, 64 * few);
}

}  // namespace

std::vector<LeakingColumn> find_leaking_columns(const Dataset& data) {
    const Cells& cells = data.cells;
    std::vector<std::size_t> by_class(data.schema.target.values.size());
    cells.target.codes.with_reader([&](auto label_at) {
        for (std::size_t row = 0; row < cells.rows; ++row) by_class[label_at(row)] += cells.copies_of(row);
    });
    const std::size_t rows = cells.amount().rows;
    if (rows < least_rows_to_judge ||
        static_cast<double>(std::ranges::max(by_class)) >= most_baseline * static_cast<double>(rows))
        return {};

    std::vector<LeakingColumn> found(cells.columns.size());
    tbb::parallel_for(ColumnId{0}, static_cast<ColumnId>(found.size()), [&](ColumnId column) {
        const double most_wrong = 1 + (1 - leaking_accuracy) * static_cast<double>(rows);
        if (data.schema.columns[column].is_numeric() ? passes_samples(data, column)
                                                     : has_few_clashes(data, column, most_wrong))
            found[column] = {column, accuracy_alone(data, column, 1)};
    });
    std::erase_if(found, [](const LeakingColumn& each) { return each.accuracy < leaking_accuracy; });
    // A date is named once, however many of its parts tell.
    std::set<ColumnId> sources;
    std::erase_if(found, [&](const LeakingColumn& each) {
        return !sources.insert(data.schema.source_of(each.column)).second;
    });
    return found;
}

}  // namespace id3
