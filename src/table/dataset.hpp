// A table in memory: a schema, and columns of codes and numbers.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "table/codes.hpp"
#include "table/schema.hpp"

namespace id3 {

// A categorical column with more values is wide: some of them will fit any target by chance.
constexpr std::size_t max_narrow_values = 32;

using RowCount = std::uint32_t;

struct Amount {
    std::size_t rows = 0;  // with every copy counted
    double weight = 0;     // equal to the rows, unless they have weights

    Amount& operator+=(const Amount& more) {
        rows += more.rows;
        weight += more.weight;
        return *this;
    }
    bool operator==(const Amount&) const = default;
};

// By weight. Sums of weights differ in their last digits with the unit that they are written in, so a share
// that is not that of the rows keeps twelve digits. It is 0 only for none of the rows, and 1 only for all.
double share_of(Amount part, Amount whole);

struct Extent {
    double least = std::numeric_limits<double>::infinity();
    double most = -std::numeric_limits<double>::infinity();

    void include(double number) {
        if (!std::isfinite(number)) return;
        least = std::min(least, number);
        most = std::max(most, number);
    }

    bool operator==(const Extent&) const = default;
};

using RowId = std::uint32_t;
using Rows = std::span<const RowId>;

constexpr double missing_number = std::numeric_limits<double>::quiet_NaN();

// Rows with one key, such as those of one person, stay together in every split. A row in no group stands
// alone, and so does each of its copies.
using GroupKey = std::int64_t;
constexpr GroupKey no_group = std::numeric_limits<GroupKey>::min();

// Fills one of its two members, as its ColumnInfo's kind says. In cells read for an existing
// model, a code beyond the column's values is a category that training never saw.
struct Column {
    Codes codes{};
    Buffer<double> numbers{};
    Buffer<double> clock_times{};  // of dates that have zones, until their parts are worked out

    [[nodiscard]] bool is_missing(std::size_t row) const {
        return numbers.empty() ? codes[row] == missing_code : std::isnan(numbers[row]);
    }

    // Equal for equal cells of either kind. A category counts as its code, and a missing cell comes last.
    [[nodiscard]] double sort_key(std::size_t row) const {
        const double value = numbers.empty() ? codes[row] : numbers[row];
        return std::isnan(value) ? HUGE_VAL : value;
    }

    void append_rows(const Column& from, Rows rows);
};

// Cells that mean something only beside a Schema. A column that nobody asked for is empty.
struct Cells {
    std::vector<Column> columns{};
    Column target{};
    std::size_t rows = 0;
    // By row, and above zero. One of the two at most is filled.
    Buffer<RowCount> copies{};
    Buffer<double> weights{};
    // By row, if the rows have them.
    Buffer<GroupKey> groups{};
    Buffer<double> times{};

    [[nodiscard]] GroupKey group_of(std::size_t row) const { return groups.empty() ? no_group : groups[row]; }
    [[nodiscard]] RowCount copies_of(std::size_t row) const { return copies.empty() ? 1 : copies[row]; }
    [[nodiscard]] Amount amount_of(std::size_t row) const {
        return {copies_of(row), weights.empty() ? copies_of(row) : weights[row]};
    }
    [[nodiscard]] Amount amount() const;

    void append_rows(const Cells& from, Rows chosen);
    void append_amounts(const Cells& from);  // of all its rows, without their cells
};

// A column that was read, and found to be of no use.
struct UnusedColumn {
    enum class Reason { empty, identifier, one_date, ambiguous_dates, ambiguous_numbers };

    std::string name{};
    Reason reason = Reason::empty;
    std::size_t missing = 0;
    std::size_t distinct = 0;
};

// Every row has a target.
struct Dataset {
    Schema schema{};
    Cells cells{};
    std::vector<ColumnId> row_counters{};  // columns that hold 1, 2, 3… and so may be no real measurement
    std::vector<std::string> left_out{};   // the names of the file's other columns
    std::optional<ColumnInfo> time{};      // the column that gave Cells::times
    bool may_group_copies = true;
    std::optional<RowCondition> where{};  // that chose the rows, and so chooses those of a test file too
    bool has_given_rules = false;         // they refer to values by their codes, so a hold-out forgets none
    std::vector<UnusedColumn> unused{};   // some of `left_out`
    std::size_t rows_without_target = 0;  // which were skipped

    // The table must have no parts of dates yet, since they refer to their columns by number.
    void remove_column(ColumnId column);

    // Such a column has no cells of its own, and is there for the sake of its weekday, month and hour.
    [[nodiscard]] bool is_time(ColumnId column) const {
        return time && schema.columns[column].is(DatePart::moment) &&
               schema.columns[column].name == time->name;
    }
};

// Drops the categories that no training row has, so that in `others` they are as new as in another file.
void forget_unseen_values(Dataset& training, Cells& others);

// 0, 1, 2…
Buffer<RowId> all_rows(std::size_t count);

}  // namespace id3
