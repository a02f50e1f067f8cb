#include "learn/search/missing_cells.hpp"

#include <numbers>

#include "learn/id3.hpp"
#include "model/answers.hpp"
#include "text/wide_numbers.hpp"

namespace id3 {
namespace {

// The entropy of the classes, or the variance of the numbers, times the rows' weight.
WideFloat impurity_of(const Selection& selection, Rows rows) {
    if (!selection.cells().target.numbers.empty()) return spread_of_target(selection, rows).squared_error();
    const std::vector<ClassCount> counts = count_classes(selection, rows);
    return static_cast<WideFloat>(total_weight(counts)) * entropy(counts);
}

}  // namespace

bool hides_missing_cells(const Selection& selection, Rows rows, ColumnId column, std::size_t min_rows) {
    const Column& cells = selection.cells().columns[column];
    const auto is_missing = [&](RowId row) { return cells.is_missing(row); };
    if (std::ranges::none_of(rows, is_missing)) return false;
    std::vector<RowId> missing;
    std::vector<RowId> filled;
    Amount all;
    std::size_t filled_rows = 0;
    for (const RowId row : rows) {
        (is_missing(row) ? missing : filled).push_back(row);
        all += selection.amount_of(row);
        filled_rows += is_missing(row) ? 0 : selection.copies_of(row);
    }
    if (filled_rows < min_rows || 2 * filled_rows >= all.rows) return false;

    const WideFloat together = impurity_of(selection, rows);
    const WideFloat gain = together - impurity_of(selection, missing) - impurity_of(selection, filled);
    // For a number, a bit of evidence is a fall of 2·ln(2) variances.
    const WideFloat one_bit =
        (selection.cells().target.numbers.empty() ? all.weight : 2 * std::numbers::ln2 * together) / all.rows;
    return gain > bits_to_separate_missing * one_bit;
}

}  // namespace id3
