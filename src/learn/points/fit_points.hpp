// Gives the rules of a scorecard their points.
#pragma once

#include "model/rule_set.hpp"

namespace id3 {

// Amounts that a person wrote. Where one is unset, the rows decide.
struct GivenPoints {
    std::optional<double> base{};
    std::vector<std::optional<double>> by_rule{};

    // That of an earlier scorecard for a class, on which all the points are to be decided anew.
    struct Scale {
        double slope = 0;  // of its curve
        Points points{};
    };
    std::optional<Scale> scale{};

    [[nodiscard]] std::size_t open_rules() const {
        return static_cast<std::size_t>(std::count(by_rule.begin(), by_rule.end(), std::nullopt));
    }
};

// The least number of decimals in which all the given amounts add up exactly. None if there is no such
// number.
std::optional<int> decimals_of(const GivenPoints& given);

// For deciding all of a model's points anew. A scale that a person chose, such as that of a credit score,
// stays.
GivenPoints open_points_of(const RuleSet& model);

struct FittedPoints {
    Points points{};
    std::vector<double> unrounded{};  // by rule, as amounts
};

// For a class, they are the smallest whole numbers, up to 20, that fit about as well as the coefficients of
// the logistic regression. For a number, they are the roundest amounts that do. `positive` is set for
// classes.
FittedPoints fit_points(std::span<const Premise> premises, const GivenPoints& given, const Selection& rows,
                        std::optional<ClassId> positive, const Constraints& constraints);

}  // namespace id3
