// Fits each node's line as a correction to its parent's. The correction is shrunk, and the more so the less
// the node's rows can tell, which blends a leaf with all its ancestors.
#pragma once

#include "learn/formula/basis.hpp"

namespace id3 {

// A node's line in all its terms, which is known by what it leaves over. The formula is its short form.
struct Line {
    Basis basis{};
    Formula formula{};
    Spread residuals{};
    double noise = 0;  // the variance that it is thought to leave on new rows, in the unit of the residuals
    bool is_exact = false;
};

class LineFitter {
public:
    // It refers to both.
    LineFitter(const Schema& schema, const Selection& selection);

    // A node's parent must have been the last fit to see its rows. Safe on several threads at once, for rows
    // that differ.
    Line fit(Rows rows, const Spread& target, const Line* parent);

    // By row of the table: what the last line to see it left, in sds of the whole selection's target.
    [[nodiscard]] std::span<const double> residuals() const { return residuals_; }

    // The row's target, moved that share of the way to that line, and standardised within the line's node.
    [[nodiscard]] double towards_line(RowId row, const Spread& target, double share) const;

    // Whether the line needs so many terms that its formula, with that error, falls well short of it.
    [[nodiscard]] bool falls_short(const Line& line, double rmse) const;

    // The formula as a line in its own terms alone. What it leaves goes into `residuals`, by row of the
    // table.
    [[nodiscard]] Line formula_as_line(const Line& line, Rows rows, std::span<double> residuals) const;

    // In the target's unit.
    [[nodiscard]] long double squared_error(const Line& line) const {
        return line.residuals.squared_error() * overall_.sd * overall_.sd;
    }

private:
    [[nodiscard]] double in_sds(double residual, const Spread& target) const;

    const Selection& selection_;
    BasisChooser chooser_;
    Spread overall_;
    Buffer<double> residuals_;
};

}  // namespace id3
