#include "evaluate/leakage.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <random>
#include <set>
#include <utility>

#include "text/wide_numbers.hpp"

namespace id3 {
namespace {

constexpr std::size_t least_rows_to_judge = 100;

// Some rows that have one value and one class.
struct Block {
    double value = 0;
    ClassId label = 0;
    GroupKey group = no_group;
    std::int64_t rows = 0;
    std::int64_t units = 0;  // groups, and rows that are in none
};

using Blocks = std::span<const Block>;

Blocks take_one_value(Blocks& rest) {
    const auto end = std::ranges::upper_bound(rest, rest.front().value, {}, &Block::value);
    const Blocks first(rest.begin(), end);
    rest = rest.subspan(first.size());
    return first;
}

// Any value that only one row or one group has would be right about it, so all of those answer together.
std::int64_t right_by_category(Blocks rest) {
    std::int64_t right = 0;
    std::map<ClassId, std::int64_t> lone_rows;
    std::int64_t most_lone_rows = 0;
    while (!rest.empty()) {
        const Blocks value = take_one_value(rest);
        if (value.size() == 1 && value.front().units == 1) {
            most_lone_rows = std::max(most_lone_rows, lone_rows[value.front().label] += value.front().rows);
        } else {
            right += std::ranges::max(value, {}, &Block::rows).rows;
        }
    }
    return right + most_lone_rows;
}

// The best division into ranges that each answer one class, by dynamic programming. Enough ranges would fit
// any column, so each must pay for itself.
std::int64_t right_by_ranges(Blocks rest, std::size_t classes, std::int64_t penalty_per_range) {
    struct Division {
        std::int64_t worth = 0;
        std::int64_t right = 0;
    };
    std::vector<Division> ending_in(classes);
    Division best;
    while (!rest.empty()) {
        const Division with_new_range{best.worth - penalty_per_range, best.right};
        for (const Block& each : take_one_value(rest)) {
            Division& own = ending_in[each.label];
            if (own.worth <= with_new_range.worth) own = with_new_range;
            own = {own.worth + each.rows, own.right + each.rows};
            if (own.worth > best.worth) best = own;
        }
    }
    return best.right;
}

// It refers to the data.
class ClassLeakage {
public:
    ClassLeakage(const Dataset& data, std::optional<ClassId> positive)
        : data_(data), positive_(positive), classes_(positive ? 2 : data.schema.target.values.size()) {
        std::vector<std::size_t> by_class(classes_);
        data.cells.target.codes.with_reader([&](auto code_at) {
            for (std::size_t row = 0; row < data.cells.rows; ++row)
                by_class[label_of(code_at(row))] += data.cells.copies_of(row);
        });
        const auto commonest = std::ranges::max_element(by_class);
        commonest_ = static_cast<ClassId>(commonest - by_class.begin());
        rows_ = data.cells.amount().rows;
        others_ = rows_ - *commonest;
        if (std::ranges::none_of(data.schema.columns, &ColumnInfo::is_numeric)) return;
        const std::size_t few = std::max<std::size_t>(128, 32 * classes_);
        // A few rows say little where some have many copies.
        if (data.cells.copies.empty()) samples_.push_back({balanced_sample(few), 0.8});
        samples_.push_back({balanced_sample(64 * few), 0.9});
    }

    [[nodiscard]] std::optional<double> score_of(ColumnId column) const {
        constexpr std::size_t least_other_rows = 10;
        const double most_wrong =
            std::min(0.005 * static_cast<double>(rows_), 0.1 * static_cast<double>(others_));
        if (others_ < least_other_rows) return std::nullopt;
        if (data_.schema.columns[column].is_numeric() ? !passes_samples(column)
                                                      : !has_few_clashes(column, most_wrong))
            return std::nullopt;
        const double accuracy = accuracy_on(all_rows(data_.cells.rows), column);
        const double wrong = std::round((1 - accuracy) * static_cast<double>(rows_));
        return wrong <= most_wrong ? std::optional(accuracy) : std::nullopt;
    }

private:
    struct Sample {
        Buffer<RowId> rows;
        double least_accuracy;
    };

    [[nodiscard]] ClassId label_of(Code code) const { return positive_ ? (code == positive_ ? 1 : 0) : code; }

    // About half of it is of the commonest class, or else a rare class would let every column pass.
    [[nodiscard]] Buffer<RowId> balanced_sample(std::size_t size) const {
        const std::size_t of_each = std::max<std::size_t>(std::min(size / 2, others_), 1);
        const auto stride_for = [&](std::size_t rows) {
            return rows * data_.cells.rows / rows_ / of_each | 1;
        };
        const std::array strides{stride_for(others_), stride_for(rows_ - others_)};
        std::array<std::size_t, 2> to_pass{};
        Buffer<RowId> sample;
        data_.cells.target.codes.with_reader([&](auto code_at) {
            for (RowId row = 0; row < data_.cells.rows; ++row) {
                const std::size_t side = label_of(code_at(row)) == commonest_ ? 1 : 0;
                if (to_pass[side]-- > 0) continue;
                sample.push_back(row);
                to_pass[side] = strides[side] - 1;
            }
        });
        return sample;
    }

    // By value, then by class.
    [[nodiscard]] std::vector<Block> blocks_of(Rows rows, ColumnId column) const {
        const Cells& cells = data_.cells;
        std::vector<Block> all;
        for (const RowId row : rows)
            all.push_back({cells.columns[column].sort_key(row), label_of(cells.target.codes[row]),
                           cells.group_of(row), cells.copies_of(row)});
        std::ranges::sort(all, {},
                          [](const Block& each) { return std::tie(each.value, each.label, each.group); });
        std::vector<Block> merged;
        for (const Block& each : all) {
            if (merged.empty() || merged.back().value != each.value || merged.back().label != each.label)
                merged.push_back({each.value, each.label});
            Block& last = merged.back();
            last.rows += each.rows;
            last.units += each.group == no_group
                              ? each.rows
                              : (std::exchange(last.group, each.group) != each.group ? 1 : 0);
        }
        return merged;
    }

    [[nodiscard]] double accuracy_on(Rows sample, ColumnId column) const {
        const std::vector<Block> blocks = blocks_of(sample, column);
        std::int64_t rows = 0;
        std::int64_t units = 0;
        for (const Block& each : blocks) {
            rows += each.rows;
            units += each.units;
        }
        // A range must get two more rows right, or two more groups where a group's rows share their value.
        const std::int64_t right = data_.schema.columns[column].is_numeric()
                                       ? right_by_ranges(blocks, classes_, 2 * rows / units)
                                       : right_by_category(blocks);
        return static_cast<double>(right) / static_cast<double>(rows);
    }

    // Of two rows with one value and two classes, one is wrong. Nearly every column soon shows too many such
    // pairs.
    [[nodiscard]] bool has_few_clashes(ColumnId column, double most) const {
        std::vector<Code> unpaired(data_.schema.columns[column].values.size() + 1,
                                   missing_code);  // by value: a class
        const Codes& values = data_.cells.columns[column].codes;
        std::size_t clashes = 0;
        for (std::size_t row = 0; row < data_.cells.rows && static_cast<double>(clashes) <= most; ++row) {
            Code& other = unpaired[std::min<std::size_t>(values[row], unpaired.size() - 1)];
            const Code label = label_of(data_.cells.target.codes[row]);
            // Without a branch instruction, which would be mispredicted for every other row.
            const Code clashes_with_it =
                static_cast<Code>(other != missing_code) & static_cast<Code>(other != label);
            clashes += clashes_with_it;
            other = label | clashes_with_it * missing_code;
        }
        return static_cast<double>(clashes) <= most;
    }

    // Nearly every numeric column fails on a few rows, which spares it the sorting of all.
    [[nodiscard]] bool passes_samples(ColumnId column) const {
        return std::ranges::all_of(samples_, [&](const Sample& sample) {
            return accuracy_on(sample.rows, column) >= sample.least_accuracy;
        });
    }

    const Dataset& data_;
    std::optional<ClassId> positive_;
    std::size_t classes_;
    ClassId commonest_ = 0;
    std::size_t rows_ = 0;
    std::size_t others_ = 0;       // the rows outside the commonest class
    std::vector<Sample> samples_;  // for numeric columns
};

// It refers to the data.
class NumberLeakage {
public:
    explicit NumberLeakage(const Dataset& data) : data_(data) {
        constexpr std::size_t sample_size = 1'000;
        const Cells& cells = data.cells;
        // The order is random too, since that of the file may follow the target.
        std::mt19937_64 random(1);
        std::set<RowId> drawn;
        while (drawn.size() < std::min(sample_size, cells.rows)) {
            if (const auto row = static_cast<RowId>(random() % cells.rows); drawn.insert(row).second)
                rows_.push_back(row);
        }
        for (const RowId row : rows_) targets_.push_back(cells.target.numbers[row]);
        std::vector<WideFloat> in_order = targets_;
        std::ranges::sort(in_order);
        for (const WideFloat target : targets_) {
            const auto [first, end] = std::equal_range(in_order.begin(), in_order.end(), target);
            ranks_.push_back(static_cast<WideFloat>((first - in_order.begin()) + (end - in_order.begin())) /
                             2);
        }
    }

    // Ranks keep a few far-off targets from hiding a leak.
    [[nodiscard]] std::optional<double> score_of(ColumnId column) const {
        constexpr double leaking_r2 = 0.99;
        // A trend in time is no leak, and nor is the only column that there is to learn from.
        if (data_.schema.columns[column].date || data_.schema.file_columns().size() == 1 ||
            std::ranges::binary_search(data_.row_counters, column))
            return std::nullopt;
        // Missing cells may tell the target, or may be mere gaps in a column that does.
        const std::vector<Place> all = in_order_of(column);
        const auto first_missing = std::ranges::lower_bound(all, HUGE_VAL, {}, &Place::first);
        double r2 = 0;
        for (const std::span<const Place> order : {std::span(all), std::span(all.begin(), first_missing)})
            r2 = std::max({r2, r2_of(targets_, order), r2_of(ranks_, order)});
        return r2 >= leaking_r2 ? std::optional(r2) : std::nullopt;
    }

private:
    using Place = std::pair<double, std::size_t>;  // a cell, and its index in the sample

    // Rows of one group are alike anyway, so of a run of them only the first stays.
    [[nodiscard]] std::vector<Place> in_order_of(ColumnId column) const {
        std::vector<Place> order;
        order.reserve(rows_.size());
        for (const RowId row : rows_)
            order.emplace_back(data_.cells.columns[column].sort_key(row), order.size());
        std::ranges::sort(order);
        const auto are_one_group = [&](const Place& one, const Place& other) {
            const GroupKey group = data_.cells.group_of(rows_[one.second]);
            return group != no_group && group == data_.cells.group_of(rows_[other.second]);
        };
        order.erase(std::unique(order.begin(), order.end(), are_one_group), order.end());
        return order;
    }

    // A row's error is its distance to the nearer of its two neighbours, so a step or the end of a category
    // costs nothing. For normal noise, the mean square of that is nine tenths of its variance.
    static double r2_of(std::span<const WideFloat> targets, std::span<const Place> order) {
        if (order.size() < least_rows_to_judge) return 0;
        const auto target_at = [&](std::size_t i) {
            return targets[order[i].second] - targets[order.front().second];
        };
        WideFloat sum = 0;
        WideFloat squares = 0;
        WideFloat errors = 0;
        for (std::size_t i = 0; i < order.size(); ++i) {
            const WideFloat own = target_at(i);
            const WideFloat error =
                std::min(std::abs(own - target_at(i == 0 ? 1 : i - 1)),
                         std::abs(own - target_at(i + 1 == order.size() ? i - 1 : i + 1)));
            sum += own;
            squares += own * own;
            errors += error * error / 0.9;
        }
        const WideFloat variation = squares - sum * sum / order.size();
        return variation > 0 ? static_cast<double>(1 - errors / variation) : 0;
    }

    const Dataset& data_;
    std::vector<RowId> rows_;
    std::vector<WideFloat> targets_;
    std::vector<WideFloat> ranks_;
};

template <typename Leakage>
std::vector<LeakingColumn> leaking_columns(const Schema& schema, const Leakage& leakage) {
    std::vector<std::optional<double>> scores(schema.columns.size());
    tbb::parallel_for(ColumnId{0}, static_cast<ColumnId>(scores.size()),
                      [&](ColumnId column) { scores[column] = leakage.score_of(column); });
    std::vector<LeakingColumn> found;
    std::set<ColumnId> sources;  // a date is named once, however many of its parts tell
    for (ColumnId column = 0; column < scores.size(); ++column) {
        if (const std::optional<double> score = scores[column];
            score && sources.insert(schema.source_of(column)).second)
            found.push_back({column, *score});
    }
    return found;
}

}  // namespace

std::vector<LeakingColumn> find_leaking_columns(const Dataset& data, std::optional<ClassId> positive) {
    if (data.cells.amount().rows < least_rows_to_judge) return {};
    if (data.schema.target.is_numeric()) return leaking_columns(data.schema, NumberLeakage(data));
    return leaking_columns(data.schema, ClassLeakage(data, positive));
}

}  // namespace id3
