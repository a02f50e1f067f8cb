// Proposes rules for a scorecard, from histograms of what the rules so far leave unexplained.
#pragma once

#include "learn/points/additive_fit.hpp"
#include "model/condition.hpp"
#include "model/constraints.hpp"
#include "table/rounding.hpp"

namespace id3 {

// A column in a few bins, which serve the search of every fold.
struct SearchedColumn {
    ColumnId column = 0;
    bool is_in_order = false;  // of numbers or ordered categories, which are tested by a cut
    bool has_missing = false;
    Rounding rounding = Rounding::roundest;
    Buffer<std::uint8_t> bins{};  // by row

    // In order: the rows whose cell is filled, ascending; and a threshold after each bin but the last.
    Buffer<RowId> sorted{};
    std::vector<double> cuts{};
    double median = 0;

    // Otherwise: the commonest values, each with a bin. One bin after them has all the others.
    std::vector<Code> values{};

    [[nodiscard]] std::size_t missing_bin() const { return cuts.size() + values.size() + 1; }
};

// The table that a search works on.
struct SearchedTable {
    SearchedTable(const Schema& table_schema, const Cells& table_cells, const Constraints& table_constraints);

    const Schema& schema;
    const Cells& cells;
    const Constraints& constraints;
    std::vector<SearchedColumn> columns;  // by ColumnId
};

struct CardLimits {
    std::size_t max_rules = 20;
    std::size_t min_rows = 1;  // in a rule, and between two cuts of a column
    bool allows_pairs = true;

    // So that most rules stay single conditions.
    [[nodiscard]] std::size_t max_conditions() const { return max_rules + 5; }
};

// A set counts as one condition for each of its values.
inline double length_of(const Premise& premise) {
    return static_cast<double>(count_conditions({&premise, 1}));
}

// The few single conditions, and the few pairs of a condition in `chosen` with another, that promise the most
// for their length. `fit` is that of the chosen rules on the `rows`.
std::vector<Premise> promising_rules(const SearchedTable& table, const Selection& rows,
                                     const AdditiveFit& fit, std::span<const Premise> chosen,
                                     CardLimits limits);

}  // namespace id3
