// Gives rules whose tests are fixed their figures, and whichever answers they lack.
#pragma once

#include "learn/points/fit_points.hpp"
#include "model/rule_set.hpp"

namespace id3 {

// What was settled beforehand, by a person or by an earlier model.
struct GivenRules {
    Shape shape{};
    bool fits_formulas = false;  // and not means, where a number is not given
    std::map<AnswerId, ClassId> labels{};
    std::map<AnswerId, Formula> formulas{};
    std::map<ColumnId, double> imputed{};  // of the columns in those formulas
    GivenPoints points{};                  // of a scorecard, in place of those in its shape
    Constraints constraints{};

    [[nodiscard]] bool needs_lines() const { return fits_formulas && formulas.size() < shape.rule_count(); }
};

// In a list, a rule that no row reaches goes by the rows that meet its conditions, or else by all the rows.
// In a tree, it goes by its parent's, and in a scorecard it has the points that were written, or none.
RuleSet refit_rules(const GivenRules& given, const Schema& schema, const Selection& rows,
                    const Objective& objective);

}  // namespace id3
