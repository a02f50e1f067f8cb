// One column by itself: its bins, and how well it alone predicts the target.
#pragma once

#include "evaluate/folds.hpp"
#include "model/column_bins.hpp"

namespace id3 {

enum class Binning { equal_rows, equal_widths };

// Up to ten bins between round cuts, or one for each value if there are no more. `sorted` has the column's
// filled cells.
ColumnBins bins_of_numbers(ColumnId column, std::span<const double> sorted, Binning binning, bool are_dates);

// A bin for each of the ten commonest values, except for one that is rare in a table which is not small.
ColumnBins bins_of_categories(ColumnId column, std::span<const std::size_t> rows_by_value);

// Cross-validates the simplest model of one column, which gives each bin the mean of its training rows. It
// refers to the selection, and threads may share it.
class StrengthMeter {
public:
    StrengthMeter(const Selection& rows, std::optional<ClassId> positive);

    // The AUC within the folds, or for a numeric target the R². Without a positive class, it is the mean of
    // the commonest classes' AUCs against the rest, weighted by their rows. None if the rows are too few.
    [[nodiscard]] std::optional<double> strength_of(std::span<const std::uint32_t> bin_by_row,
                                                    std::size_t bins) const;

private:
    [[nodiscard]] std::optional<double> auc_of(ClassId label, std::span<const std::uint32_t> bin_by_row,
                                               std::size_t bins) const;
    [[nodiscard]] std::optional<double> r2_of(std::span<const std::uint32_t> bin_by_row,
                                              std::size_t bins) const;

    const Selection& rows_;
    std::vector<Fold> folds_;
    std::vector<ClassCount> classes_;
    std::vector<double> targets_;  // by row, scaled to lie between -1 and 1
};

}  // namespace id3
