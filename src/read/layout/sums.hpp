// Finds by arithmetic alone the rows that add up others.
#pragma once

#include <cmath>
#include <optional>
#include <span>
#include <vector>

namespace id3 {

// A row's cell in each of a few columns, where it is a number.
using RowNumbers = std::vector<std::optional<double>>;

// A report rounds each figure by itself, so its totals can be a little off.
inline bool is_about(double shown, double worked_out) {
    return std::abs(shown - worked_out) <= 0.002 * std::abs(worked_out);
}

// Rows in their order, some of which are marked as borders between groups and so are not added up.
class Sums {
public:
    Sums(std::span<const RowNumbers> rows, std::vector<bool> is_border);

    // For a border: how many of its numbers are the sums of two or more rows, which are whole groups right
    // above or below it, or all the rows. It is 0 unless half are.
    [[nodiscard]] std::size_t columns_adding_groups(std::size_t row) const;

    // For a border: how many numbers it has, if all are the means of such groups with at least so many rows.
    [[nodiscard]] std::size_t columns_averaging(std::size_t row, std::size_t least_rows) const;

    // For any row: how many of its numbers are the sums of three or more others, which are all those above
    // it, all those below it, or both. It is 0 unless most are.
    [[nodiscard]] std::size_t columns_adding_all(std::size_t row) const;

    // Weaker: one of its numbers is the sum of all the other rows', of which there are four or more.
    [[nodiscard]] bool has_sum_of_the_rest(std::size_t row) const;

    [[nodiscard]] std::size_t numbers_in(std::size_t row) const;

private:
    struct Tally {
        double sum = 0;
        double squares = 0;
        std::size_t numbers = 0;
        std::size_t nonzero = 0;

        // Where one outlier makes up the sum, a second only repeats it.
        [[nodiscard]] bool is_shared() const { return sum * sum > 1.05 * squares; }
    };

    // Rows from `first` up to `end`, without the row in question.
    struct Run {
        std::size_t first, end;
    };

    [[nodiscard]] std::vector<Run> all_beside(std::size_t row) const;
    [[nodiscard]] std::vector<Run> groups_beside(std::size_t row) const;
    [[nodiscard]] Tally tally_of(Run run, std::size_t row, std::size_t column) const;

    // The most of the row's numbers that pass the test against any one run.
    template <typename Test>
    [[nodiscard]] std::size_t most_columns(std::size_t row, const std::vector<Run>& runs,
                                           const Test& test) const;

    std::span<const RowNumbers> rows_;
    std::vector<bool> is_border_;
    std::vector<std::vector<Tally>> above_;  // by row, and one more; then by column
};

}  // namespace id3
