// Tries splits of one node by fitting a line in each branch. A split of the residuals' means alone would miss
// two lines that cross.
#pragma once

#include "learn/formula/cross_products.hpp"
#include "learn/formula/line_fitter.hpp"
#include "learn/tally/features.hpp"
#include "model/shape/split.hpp"

namespace id3 {

struct TriedSplit {
    Split split{};
    double fall = 0;  // as a share of the squared error of the node's line, after a charge for the new lines

    static constexpr double tie = 1e-9;
};

class SplitTrial {
public:
    // A large node is judged by a sample of its rows. It refers to the first two.
    SplitTrial(const Features& features, const Selection& selection, Rows rows, const Line& line,
               std::span<const double> residuals, std::size_t min_rows);

    [[nodiscard]] bool is_on_a_sample() const { return stride_ > 1; }

    // The split or, for a threshold, the best of a few cuts spread over its column.
    [[nodiscard]] TriedSplit roughly(const Split& split) const;

    // Closes in on the best cut near a threshold.
    [[nodiscard]] Split closely(Split split) const;

private:
    struct SampledRow {
        RowId row;
        RowCount copies;
        double weight;
    };

    // The sampled rows in the order of one numeric column.
    struct Ordered;

    struct Costed {
        Split split;
        double cost;
    };

    void add_rows(CrossProducts& products, std::span<const std::size_t> sampled) const;

    // `noise` is a share of the variance of the node's residuals.
    [[nodiscard]] double cost_of(CrossProducts products, double noise = 1) const;
    [[nodiscard]] double charge_for_grouping(ColumnId column) const;
    [[nodiscard]] double cost_as_it_is(const Split& split) const;
    [[nodiscard]] Ordered ordered_by(ColumnId column) const;
    [[nodiscard]] Costed best_between(const Split& split, const Ordered& ordered, Extent rows,
                                      double noise) const;

    const Features& features_;
    const Cells& cells_;
    std::size_t min_rows_;
    std::size_t width_;
    std::size_t stride_;
    std::vector<SampledRow> sample_;
    std::vector<double> values_;  // for each sampled row: 1, the variables and the residual
    CrossProducts whole_;
    double whole_squares_ = 0;
    double whole_cost_ = 0;
};

}  // namespace id3
