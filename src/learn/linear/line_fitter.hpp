// Fits the linear model of each node of a model tree, and shortens it to a formula that a person can read.
#pragma once

#include "learn/linear/basis.hpp"
#include "text/wide_numbers.hpp"

namespace id3 {

// A node's linear model in all its variables. Only its residuals are kept, and its short form, the formula.
struct Line {
    Basis basis{};
    Formula formula{};
    Spread residuals{};
    double noise = 0;  // the estimated variance of its errors on new rows, in the unit of the residuals
    bool is_exact = false;
};

// Fits each node's line as a ridge-regression correction to its parent's line, which smooths a leaf towards
// all its ancestors.
class LineFitter {
public:
    // The schema and the selection must outlive it.
    LineFitter(const Schema& schema, const Selection& selection);

    // The parent's must have been the last fit to these rows. Safe on several threads at once, for disjoint
    // rows.
    Line fit(Rows rows, const Spread& target, const Line* parent);

    // By row of the table: the residual of the last line fitted to it, in standard deviations of the target.
    [[nodiscard]] std::span<const double> residuals() const { return residuals_; }

    // The row's target, moved that share of the way to its last line, and standardised within the line's
    // node.
    [[nodiscard]] double towards_line(RowId row, const Spread& target, double share) const;

    // In the target's unit.
    [[nodiscard]] WideFloat squared_error(const Line& line) const {
        return line.residuals.squared_error() * overall_.sd * overall_.sd;
    }

private:
    // A node's rows in the table, or in a copy of them.
    struct NodeView {
        const Selection& table;
        Rows rows;
        std::span<double> residuals;  // by row of that table
    };

    [[nodiscard]] Line fit_in(const NodeView& node, const Spread& target, const Line* parent) const;
    [[nodiscard]] Line corrected(const NodeView& node, const Spread& target, const Line* parent) const;
    [[nodiscard]] double moved_towards_line(double number, double residual, const Spread& target,
                                            double share) const;
    [[nodiscard]] double in_sds(double residual, const Spread& target) const;

    const Selection& selection_;
    BasisChooser chooser_;
    Spread overall_;
    Buffer<double> residuals_;
};

}  // namespace id3
