// Scores splits of a node of a model tree by fitting a line in each branch. A split of the residuals' means
// alone would miss two lines that cross.
#pragma once

#include "learn/linear/line_fitter.hpp"
#include "learn/linear/stepwise.hpp"
#include "learn/split/features.hpp"
#include "model/condition.hpp"

namespace id3 {

struct TriedSplit {
    Split split{};
    double fall = 0;  // a share of the squared error of the node's line, after a penalty for the new lines

    static constexpr double tie = 1e-9;
};

class LineSplitScorer {
public:
    // A large node is judged by a sample of its rows. The features and the selection must outlive it.
    LineSplitScorer(const Features& features, const Selection& selection, Rows rows, const Line& line,
                    std::span<const double> residuals, std::size_t min_rows);

    [[nodiscard]] bool is_on_a_sample() const { return stride_ > 1; }

    // Scores the split or, for a threshold, the best of a few cuts spread over its column.
    [[nodiscard]] TriedSplit coarse_search(const Split& split) const;

    // Refines a threshold on ever finer grids around it.
    [[nodiscard]] Split fine_search(Split split) const;

private:
    struct SampledRow {
        RowCount copies;
        double weight;
    };

    // The sampled rows in the order of one numeric column.
    struct Ordered;

    struct Costed {
        Split split;
        double cost;
    };

    [[nodiscard]] WeightedRow row_at(std::size_t place) const;  // in the sample

    // `noise` is a share of the variance of the node's residuals.
    [[nodiscard]] double cost_of(CrossProducts products, double noise = 1) const;
    [[nodiscard]] double grouping_penalty(ColumnId column) const;
    [[nodiscard]] double cost_as_it_is(const Split& split) const;
    [[nodiscard]] Ordered ordered_by(ColumnId column) const;
    [[nodiscard]] Costed best_between(const Split& split, const Ordered& ordered, Extent rows,
                                      double noise) const;

    const Features& features_;
    const Cells& cells_;
    std::size_t min_rows_;
    std::size_t width_;
    std::size_t stride_;
    std::vector<RowId> rows_;  // of the sample
    std::vector<SampledRow> sample_;
    DesignMatrix variables_;  // for each sampled row: 1, the basis and the residual
    CrossProducts whole_;
    double whole_squares_ = 0;
    double whole_cost_ = 0;
};

}  // namespace id3
