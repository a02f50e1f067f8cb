#include "support/naive_id3.hpp"

#include <map>
#include <numbers>
#include <set>

#include "table/rounding.hpp"

namespace id3::test {
namespace {

using Part = std::vector<RowId>;
using Parts = std::vector<Part>;

constexpr double tie = 1e-9;

// The figures are for all of the node's rows together.
struct Option {
    Split split;
    Parts parts;
    double gain = 0;
    bool moves_missing = false;
    bool is_last_resort = false;
};

std::size_t largest(const Parts& parts) {
    return static_cast<std::size_t>(std::ranges::max_element(parts, {}, &Part::size) - parts.begin());
}

Parts with_missing(Parts parts, const Part& missing, std::size_t place) {
    if (place == parts.size()) parts.emplace_back();
    parts[place].insert(parts[place].end(), missing.begin(), missing.end());
    return parts;
}

double surprise(double part, double whole) {
    return part * std::log2(whole / part);
}

class Naive {
public:
    Naive(const Dataset& data, const GrowOptions& options, const Objective& objective)
        : data_(data), options_(options), objective_(objective) {}

    // Calls `add(rows, split)` for each node.
    template <typename Add>
    void grow(const Part& rows, std::size_t depth, const Add& add) const {
        const auto best = is_mixed(rows) && depth < options_.max_depth ? best_option(rows) : std::nullopt;
        add(rows, best ? std::optional(best->split) : std::nullopt);
        if (!best) return;
        for (const Part& part : best->parts) grow(part, depth + 1, add);
    }

    [[nodiscard]] std::vector<ClassCount> count(const Part& rows) const {
        std::vector<ClassCount> counts(data_.schema.target.values.size());
        for (const RowId row : rows) {
            const ClassId label = data_.cells.target.codes[row];
            counts[label] = {label, counts[label].rows + 1,
                             counts[label].weight + data_.cells.amount_of(row).weight};
        }
        std::erase_if(counts, [](const ClassCount& each) { return each.rows == 0; });
        return counts;
    }

private:
    [[nodiscard]] bool has_numbers() const { return data_.schema.target.is_numeric(); }

    [[nodiscard]] bool is_mixed(const Part& rows) const {
        return has_numbers() ? squared_error(rows) > tie : count(rows).size() > 1;
    }

    [[nodiscard]] double squared_error(const Part& rows) const {
        const auto weighted_sum = [&](const auto& of_number) {
            double sum = 0;
            for (const RowId row : rows)
                sum += data_.cells.amount_of(row).weight * of_number(data_.cells.target.numbers[row]);
            return sum;
        };
        const double mean = weighted_sum(std::identity{}) / weighted_sum([](double) { return 1; });
        return weighted_sum([&](double number) { return (number - mean) * (number - mean); });
    }

    [[nodiscard]] double mass(const ClassCount& count) const {
        return count.weight * (objective_.costs ? objective_.costs->by_class()[count.label] : 1);
    }

    [[nodiscard]] double mass(const Part& rows) const {
        double sum = 0;
        for (const ClassCount& each : count(rows)) sum += mass(each);
        return sum;
    }

    [[nodiscard]] double impurity(const Parts& parts) const {
        double sum = 0;
        for (const Part& part : parts) {
            if (has_numbers()) {
                sum += squared_error(part);
                continue;
            }
            const double whole = mass(part);
            for (const ClassCount& each : count(part)) {
                const double own = mass(each);
                sum += options_.criterion == Criterion::gini ? own * (1 - own / whole) : surprise(own, whole);
            }
        }
        return sum;
    }

    [[nodiscard]] double penalty_of(double bits, const Part& rows) const {
        if (has_numbers())
            return bits * 2 * std::numbers::ln2 * squared_error(rows) / static_cast<double>(rows.size());
        return (options_.criterion == Criterion::gini ? bits / 2 : bits) * mass(rows) /
               static_cast<double>(rows.size());
    }

    [[nodiscard]] bool is_allowed(const Parts& parts) const {
        return std::ranges::count_if(parts,
                                     [&](const Part& part) { return part.size() >= options_.min_rows; }) >= 2;
    }

    [[nodiscard]] std::optional<Option> place_missing(Split split, const Parts& filled, const Part& missing,
                                                      const Part& rows) const {
        std::optional<Option> best;
        const auto try_place = [&](std::size_t place, double penalty) {
            const Parts parts = with_missing(filled, missing, place);
            const double gain = impurity({rows}) - impurity(parts) - penalty;
            if (!is_allowed(parts) || (best && gain <= best->gain + tie)) return;
            if (!missing.empty()) split.missing_branch = static_cast<BranchId>(place);
            best = {split, parts, gain, penalty > 0, penalty > 0 && gain <= tie};
        };
        try_place(largest(filled), 0);
        const bool has_room = options_.splits == Splits::multiway || filled.size() == 1;
        for (std::size_t place = 0; !missing.empty() && place < filled.size() + (has_room ? 1 : 0); ++place)
            try_place(place, penalty_of(2, rows));
        return best;
    }

    // The distinct numbers or codes, in rising order.
    [[nodiscard]] std::vector<double> distinct_values(ColumnId column, const Part& filled) const {
        const Column& cells = data_.cells.columns[column];
        std::set<double> distinct;
        for (const RowId row : filled)
            distinct.insert(cells.numbers.empty() ? cells.codes[row] : cells.numbers[row]);
        return {distinct.begin(), distinct.end()};
    }

    // Each way to ask a yes-or-no question of the filled cells.
    [[nodiscard]] std::vector<Split> two_way_splits(ColumnId column, const Part& filled) const {
        const std::vector<double> values = distinct_values(column, filled);
        std::vector<Split> splits;
        if (!data_.cells.columns[column].numbers.empty()) {
            for (std::size_t i = 1; i < values.size(); ++i)
                splits.push_back({column, SplitKind::threshold, threshold_between(values[i - 1], values[i])});
            return splits;
        }
        for (unsigned members = 1; members + 1 < 1U << values.size(); ++members) {
            Split& split = splits.emplace_back(Split{column, SplitKind::group});
            for (std::size_t i = 0; i < values.size(); ++i) {
                if ((members >> i & 1) != 0) split.values.push_back(static_cast<Code>(values[i]));
            }
        }
        return splits;
    }

    [[nodiscard]] double gap_bits(ColumnId column, const Parts& parts, const Part& rows) const {
        const std::vector<double> below = distinct_values(column, parts[0]);
        const std::vector<double> above = distinct_values(column, parts[1]);
        const double range = above.back() - below.front();
        const double gap = above.front() - below.back();
        return std::log2(std::min(std::round(range / gap), static_cast<double>(rows.size())));
    }

    [[nodiscard]] std::optional<Option> in_two(ColumnId column, const Part& filled, const Part& missing,
                                               const Part& rows) const {
        std::optional<Option> best;
        double cuts = 0;
        for (const Split& split : two_way_splits(column, filled)) {
            Parts parts(2);
            for (const RowId row : filled) parts[branch_of(split, data_.cells, row).value()].push_back(row);
            if (split.kind == SplitKind::group && parts[0].size() > parts[1].size()) continue;
            auto option = place_missing(split, parts, missing, rows);
            if (!option) continue;
            ++cuts;
            if (options_.penalises_gaps && split.kind == SplitKind::threshold)
                option->gain -= penalty_of(gap_bits(column, parts, rows) / 2, rows);
            const bool wins_a_tie = best && best->moves_missing && !option->moves_missing;
            if (!best || option->gain > best->gain + (wins_a_tie ? -tie : tie)) best = option;
        }
        if (best && best->split.kind == SplitKind::threshold && options_.penalises_thresholds())
            best->gain -= penalty_of(std::log2(cuts) / (options_.penalises_gaps ? 2 : 1), rows);
        if (best && best->split.kind == SplitKind::threshold && options_.penalises_gaps)
            best->gain -= penalty_of(std::log2(options_.compared_columns), rows);
        return best;
    }

    [[nodiscard]] std::optional<Option> best_of_column(ColumnId column, const Part& rows) const {
        const Column& cells = data_.cells.columns[column];
        const bool is_numeric = !cells.numbers.empty();
        Part filled;
        Part missing;
        for (const RowId row : rows)
            ((is_numeric ? std::isnan(cells.numbers[row]) : cells.codes[row] == missing_code) ? missing
                                                                                              : filled)
                .push_back(row);
        if (filled.empty()) return std::nullopt;

        if (!is_numeric && options_.splits == Splits::multiway) {
            std::map<Code, Part> by_value;
            for (const RowId row : filled) by_value[cells.codes[row]].push_back(row);
            Split split{column, SplitKind::value};
            Parts parts;
            for (const auto& [value, part] : by_value) {
                split.values.push_back(value);
                parts.push_back(part);
            }
            return place_missing(split, parts, missing, rows);
        }
        const auto by_cell = in_two(column, filled, missing, rows);
        const auto by_presence = place_missing({column, SplitKind::presence}, {filled}, missing, rows);
        if (!by_cell || !by_presence) return by_cell ? by_cell : by_presence;
        if (by_cell->is_last_resort != by_presence->is_last_resort)
            return by_cell->is_last_resort ? by_presence : by_cell;
        return by_presence->gain > by_cell->gain - tie ? by_presence : by_cell;
    }

    [[nodiscard]] std::optional<Option> best_option(const Part& rows) const {
        std::vector<Option> all;
        for (ColumnId column = 0; column < data_.schema.columns.size(); ++column) {
            if (auto option = best_of_column(column, rows)) all.push_back(*option);
        }
        if (!std::ranges::all_of(all, &Option::is_last_resort))
            std::erase_if(all, [](const Option& option) { return option.is_last_resort; });
        if (options_.stops_at_negative_gain &&
            std::ranges::all_of(all, [](const Option& each) { return each.gain < -tie; }))
            return std::nullopt;
        double sum = 0;
        double counted = 0;
        bool any_gains = false;
        for (const Option& option : all) {
            if (option.split.kind == SplitKind::threshold && option.gain <= tie) continue;
            sum += option.gain;
            ++counted;
            any_gains = any_gains || option.gain > tie;
        }

        std::optional<Option> best;
        for (Option option : all) {
            if (options_.criterion == Criterion::gain_ratio && any_gains) {
                if (option.gain < sum / counted - tie) continue;
                double split_info = 0;
                for (const Part& part : option.parts) split_info += surprise(mass(part), mass(rows));
                option.gain /= split_info;
            }
            if (!best || option.gain > best->gain + tie) best = option;
        }
        return best;
    }

    const Dataset& data_;
    const GrowOptions& options_;
    const Objective& objective_;
};

}  // namespace

FittedTree naive_id3(const Dataset& data, const GrowOptions& options, const Objective& objective) {
    const Buffer<RowId> rows = all_rows(data.cells.rows);
    ClassTreeBuilder builder(objective);
    const Naive naive(data, options, objective);
    naive.grow({rows.begin(), rows.end()}, 0, [&](const Part& part, std::optional<Split> split) {
        builder.add(naive.count(part), std::move(split));
    });
    return std::move(builder).finish();
}

Tree naive_regression_tree(const Dataset& data, const GrowOptions& options) {
    const Buffer<RowId> rows = all_rows(data.cells.rows);
    TreeBuilder builder;
    Naive(data, options, {})
        .grow({rows.begin(), rows.end()}, 0,
              [&](const Part&, std::optional<Split> split) { builder.add(std::move(split)); });
    return std::move(builder).finish();
}

}  // namespace id3::test
