// From rules and their points to a model: the bands of the total, and what is answered in each.
#pragma once

#include "model/rule_set.hpp"

namespace id3 {

// By row of the table.
Buffer<double> totals_of(std::span<const Premise> premises, const Points& points, const Selection& rows);

// Platt scaling: a logistic regression on the total, in which each row counts a little for the other class
// too, so that the slope is finite even where the total parts the classes. `divisor` is that of the Points.
LogisticCurve fit_curve(std::span<const double> totals, double divisor, const Selection& rows,
                        ClassId positive);

// A model of classes is for the objective's positive class.
RuleSet scorecard_model(const Schema& schema, std::vector<Premise> premises, const Points& points,
                        const Selection& rows, const Objective& objective, const Constraints& constraints);

}  // namespace id3
