#include "render/code/arithmetic.hpp"

#include <fmt/format.h>

#include <cmath>

namespace id3 {
namespace {

std::string plus(double number, NumberLiteral literal) {
    return (number < 0 ? " - " : " + ") + literal(std::abs(number));
}

}  // namespace

std::string scaled_expression(std::string_view cell, const Scaling& scaling, NumberLiteral literal) {
    return fmt::format("({}{}) / {}", cell, plus(-scaling.mean, literal), literal(scaling.scale));
}

std::string horner_expression(const Curve& curve, std::string_view scaled, NumberLiteral literal) {
    std::string text(curve.coefficients.size() - 1, '(');
    text += literal(curve.coefficients.front());
    for (const double coefficient : std::span(curve.coefficients).subspan(1))
        text += fmt::format(" * {}{})", scaled, plus(coefficient, literal));
    return fmt::format("{} * {}", text, scaled);
}

std::string formula_expression(const Formula& formula,
                               const std::function<std::string(const Summand&)>& factor, std::string_view gap,
                               NumberLiteral literal) {
    std::string text = literal(formula.intercept);
    for (const Summand& summand : formula.summands)
        text += fmt::format("{}{} * {}", gap, plus(summand.coefficient, literal), factor(summand));
    return text;
}

std::vector<Code> values_with_offset(const Offsets& offsets) {
    std::vector<Code> values;
    for (Code value = 0; value < offsets.by_value.size(); ++value) {
        if (offsets.at(value) != 0) values.push_back(value);
    }
    return values;
}

}  // namespace id3
