#include "api/describe/suggestion.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <set>

#include "evaluate/leakage.hpp"
#include "render/report/command_text.hpp"
#include "table/column_names.hpp"
#include "table/groups.hpp"
#include "table/limits.hpp"
#include "table/number_patterns.hpp"
#include "table/text_index.hpp"

namespace id3 {
namespace {

using Concern = TableSummary::Column::Concern;

// A target is usually named as one, stands last or first, and has few values. 0 if it could not be one.
int promise_as_target(const TableSummary& summary, std::size_t position) {
    using enum TableSummary::Column::Type;
    constexpr std::size_t few_classes = 20;
    const TableSummary::Column& column = summary.columns[position];
    const bool is_usable =
        column.type == number || (column.type == category && column.distinct <= 5 * few_classes);
    if (!is_usable || column.concern || column.distinct < 2 || 2 * column.missing > summary.rows) return 0;
    const bool has_few_classes = column.type == category && column.distinct <= few_classes;
    const bool is_last = position + 1 == summary.columns.size() && !is_named_like_a_count(column.name);
    return (is_named_like_an_outcome(column.name) ? 5 : 0) + (is_last ? 3 : 0) + (position == 0 ? 2 : 0) +
           (column.distinct == 2 ? 2 : (has_few_classes ? 1 : 0));
}

// Whether 99% of the positive rows, or of the others, share one value, as all who pay cash have a tip of 0.
bool is_constant_in_a_class(const Cells& cells, ColumnId column, ClassId positive) {
    std::array<std::vector<double>, 2> by_side;
    for (std::size_t row = 0; row < cells.rows; ++row)
        by_side.at(cells.target.codes[row] == positive ? 1 : 0)
            .push_back(cells.columns[column].sort_key(row));
    return std::ranges::any_of(by_side, [](std::vector<double>& values) {
        const auto middle = values.begin() + (std::ssize(values) / 2);
        std::ranges::nth_element(values, middle);
        return !values.empty() && 100 * std::ranges::count(values, *middle) >= 99 * std::ssize(values);
    });
}

// Fewer if the groups or the times would not suffice.
std::size_t folds_for(const Dataset& data, std::size_t rows) {
    constexpr std::size_t usual_folds = 10;
    std::size_t folds = std::min(usual_folds, rows);
    if (data.schema.group) folds = std::min(folds, groups_in(Selection(data.cells)).size());
    if (data.time)
        folds = std::min(folds, std::set(data.cells.times.begin(), data.cells.times.end()).size() - 1);
    return folds;
}

}  // namespace

std::vector<std::string> likely_targets(const TableSummary& summary) {
    constexpr std::size_t most_named = 3;
    const auto promise_of = [&](RowId position) { return promise_as_target(summary, position); };
    Buffer<RowId> positions = all_rows(summary.columns.size());
    std::erase_if(positions, [&](RowId position) { return promise_of(position) == 0; });
    std::ranges::stable_sort(positions, std::greater{}, promise_of);
    positions.resize(std::min(positions.size(), most_named));
    std::vector<std::string> names;
    for (const RowId position : positions) names.push_back(summary.columns[position].name);
    return names;
}

void raise_concerns(const Dataset& data, std::optional<ClassId> positive, TableSummary& summary) {
    constexpr std::size_t most_values_in_rules = 100;
    constexpr std::size_t least_rows_to_judge = 100;
    constexpr double telling_auc = 0.9;
    const std::span<const ColumnInfo> columns = data.schema.file_columns();
    const bool has_enough_rows = summary.rows >= least_rows_to_judge;
    // There is no model without the only column, whatever it holds.
    const bool has_a_choice = summary.target && columns.size() > 1;
    std::set<ColumnId> leaking;
    for (const LeakingColumn& found :
         has_a_choice ? find_leaking_columns(data, positive) : std::vector<LeakingColumn>())
        leaking.insert(data.schema.source_of(found.column));

    const NameIndex names(data.schema.column_names());
    for (TableSummary::Column& column : summary.columns) {
        const std::optional<std::size_t> place = names.find(column.name);
        if (!place || columns[*place].name != column.name) continue;
        const auto id = static_cast<ColumnId>(*place);
        const ColumnInfo& info = columns[id];
        const bool numbers_people = has_enough_rows && column.distinct == summary.rows &&
                                    info.holds_numbers() && is_named_like_an_individual(column.name) &&
                                    std::ranges::none_of(data.cells.columns[id].numbers, is_fractional);
        if (has_a_choice && info.values.size() > most_values_in_rules && !info.is_declared &&
            !info.is_ordered)
            column.concern = Concern::many_values;
        if (numbers_people || std::ranges::binary_search(data.row_counters, id))
            column.concern = Concern::row_number;
        if (leaking.contains(id) ||
            (has_a_choice && has_enough_rows && positive && column.strength >= telling_auc &&
             !data.is_time(id) && is_constant_in_a_class(data.cells, id, *positive)))
            column.concern = Concern::leakage;
    }
}

std::optional<ColumnId> frequency_column_of(const Dataset& data) {
    const std::span<const ColumnInfo> columns = data.schema.columns;
    const auto numeric = std::ranges::find_if(columns, &ColumnInfo::is_numeric);
    if (data.schema.weighting || columns.size() < 2 ||
        std::ranges::count_if(columns, &ColumnInfo::is_numeric) != 1 || !is_named_like_a_count(numeric->name))
        return std::nullopt;
    const auto column = static_cast<ColumnId>(numeric - columns.begin());
    const Buffer<double>& counts = data.cells.columns[column].numbers;
    const double total = std::accumulate(counts.begin(), counts.end(), 0.0);
    const bool are_counts =
        std::ranges::all_of(counts, [](double count) { return count >= 0 && is_whole(count); });
    return are_counts && total > 0 && total <= limits::rows ? std::optional(column) : std::nullopt;
}

std::string training_command(const Input& input, TableOptions table, const Dataset& data,
                             const TableSummary& summary, OptionNames names) {
    constexpr std::size_t rows_for_a_holdout = 20'000;
    const auto is_left_in = [](const TableSummary::Column& column) {
        return column.strength && !column.concern;
    };
    const bool has_others = std::ranges::any_of(summary.columns, is_left_in);
    for (const TableSummary::Column& column : summary.columns) {
        if (!column.concern || (!has_others && column.concern != Concern::ambiguous)) continue;
        for (std::vector<std::string>* list : {&table.categorical, &table.numeric, &table.dates})
            std::erase_if(*list, [&](const std::string& name) { return find_name({&column.name, 1}, name); });
        const auto place = find_name(table.use, column.name);
        place ? void(table.use.erase(table.use.begin() + static_cast<std::ptrdiff_t>(*place)))
              : table.ignore.push_back(column.name);
    }
    table.group = data.schema.group;

    CommandText command("train", input, table, names);
    command.add(option::automatic);
    if (summary.task == Task::regression) command.add(option::mean_leaves);
    if (summary.positive) command.add(option::positive, *summary.positive);
    // An amount needs more steps than a rate does, and each class a rule or two.
    const std::size_t rules =
        summary.task == Task::regression
            ? 24
            : std::clamp<std::size_t>(summary.positive ? 0 : 2 * data.schema.target.values.size(), 12, 32);
    command.add(option::max_rules, rules);
    const std::size_t folds = folds_for(data, summary.rows);
    if (summary.rows >= rows_for_a_holdout || (data.time && folds < 2)) {
        command.add_percentage(option::holdout, 25);
    } else if (folds > 1) {
        command.add(option::folds, folds);
    }
    return command.text();
}

}  // namespace id3
