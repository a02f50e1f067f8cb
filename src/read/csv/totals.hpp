// Heuristics that tell a row of totals from data. Such a row has a label such as "Total", and either adds up
// the rows around it or is far larger. With only part of that evidence, it is suspected and stays.
#pragma once

#include <cmath>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string_view>
#include <vector>

#include "read/csv/sample.hpp"
#include "text/number.hpp"

namespace id3 {

enum class TotalsLabel {
    none,
    ambiguous,  // "All" or "Average", which are as often ordinary values
    mention,    // "North total", but also "Total loss"
    plain,      // "Total", "Grand total (4 rows)", "Summe:"
};

TotalsLabel totals_label_in(std::string_view value);

// A quick test of a bare cell, which holds for any that starts with such a word or ends in "total".
bool may_start_totals(std::string_view cell);

// A row's cell in each of a few columns, where it is a number.
using RowNumbers = std::vector<std::optional<double>>;

// A report rounds each figure by itself, so its totals can be a little off.
inline bool is_about(double shown, double worked_out) {
    return std::abs(shown - worked_out) <= 0.002 * std::abs(worked_out);
}

// Finds by arithmetic the rows that add up others. It takes rows in their order, some of which are marked as
// borders between groups and so are not added up.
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
    struct RunningSum {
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
    [[nodiscard]] RunningSum tally_of(Run run, std::size_t row, std::size_t column) const;

    // The most of the row's numbers that pass the test against any one run.
    template <typename Test>
    [[nodiscard]] std::size_t most_columns(std::size_t row, const std::vector<Run>& runs,
                                           const Test& test) const;

    std::span<const RowNumbers> rows_;
    std::vector<bool> is_border_;
    std::vector<std::vector<RunningSum>> above_;  // by row, and one more; then by column
};

using RowValues = std::span<const std::string>;  // which may be too few

enum class RowKind { data, suspected_totals, totals };

// What a table's first rows are like, and whether a row that is labelled as totals stands out from them.
class TypicalRows {
public:
    // Columns further right are ignored.
    static constexpr std::size_t most_columns = 32;

    TypicalRows() = default;
    TypicalRows(SampleRecords rows, std::size_t width, DecimalMark usual_mark);

    [[nodiscard]] std::size_t width() const { return columns_.size(); }
    [[nodiscard]] RowNumbers numbers_of(RowValues values) const;
    void include(RowValues values, const RowNumbers& numbers);

    // `label` is the column of the row's label.
    [[nodiscard]] bool has_text_besides(RowValues values, std::size_t label) const;
    [[nodiscard]] RowKind kind_by_shape(RowValues values, std::size_t label) const;

private:
    struct TypicalColumn {
        DecimalMark mark = DecimalMark::point;
        bool is_text = false;
        bool has_gaps = false;
        double largest = 0;  // in size
    };

    std::vector<TypicalColumn> columns_;
    std::size_t rows_ = 0;
};

// Learns from the first rows, and then judges any row by itself, so in any order.
class TotalsDetector {
public:
    TotalsDetector() = default;
    TotalsDetector(SampleRecords rows, std::size_t width, DecimalMark usual_mark);

    [[nodiscard]] RowKind kind_of(RowValues values) const;

    // For a row of totals: whether it cannot be a person or a firm called "Total". Arithmetic decides where
    // it can. Otherwise the label must say no more than "Total", and the row be the last or far above the
    // others.
    [[nodiscard]] bool is_sure(RowValues values, bool is_last) const;

    // Whether the value has a word for totals, and the first rows did not show it to be an ordinary one.
    [[nodiscard]] bool is_label(std::string_view value) const;
    [[nodiscard]] std::optional<std::size_t> label_of(RowValues values) const;  // the first such column

    // Where the first rows had labels of totals.
    [[nodiscard]] const std::set<std::size_t>& label_columns() const { return label_columns_; }

    // The line, from 0 at the start of the data, of the first row there that is suspected.
    [[nodiscard]] std::optional<std::size_t> suspected_line() const { return suspected_line_; }

private:
    // One label, and the first rows that have it.
    struct Labelled {
        std::size_t column;
        std::string_view label;
        std::vector<std::size_t> rows;
    };

    // Returns the rows that it only suspects.
    std::vector<std::size_t> learn_labels(std::span<const Labelled> labels, SampleRecords rows,
                                          const Sums& sums);
    [[nodiscard]] bool proves_its_column(const Labelled& labelled, SampleRecords rows,
                                         const Sums& sums) const;
    [[nodiscard]] RowKind kind_of(const Labelled& labelled, SampleRecords rows, const Sums& sums) const;

    TypicalRows typical_;
    std::map<std::string, bool, std::less<>> means_totals_;  // for each label in the first rows
    std::map<std::string, bool, std::less<>> is_sure_;       // for those of them that arithmetic settles
    std::set<std::size_t> label_columns_;
    std::set<std::size_t> proven_columns_;  // those whose labelled rows add up others
    std::optional<std::size_t> suspected_line_;
};

}  // namespace id3
