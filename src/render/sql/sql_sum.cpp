#include "render/sql/sql_sum.hpp"

#include <fmt/format.h>

#include <cmath>

#include "render/code/arithmetic.hpp"

namespace id3 {
namespace {

// SQL engines limit the depth of an expression, to which each + of a plain sum adds one.
constexpr std::size_t parts_in_a_group = 50;

// A straight line gets the slope that the equation prints. A scale is a power of two, so no bit changes.
std::string curve_part(const Curve& curve, const std::string& cell) {
    const double slope = curve.coefficients.front() / curve.scaling.scale;
    if (curve.coefficients.size() == 1 && std::isnormal(slope)) {
        const double mean = curve.scaling.mean;
        return fmt::format("{} * COALESCE({} {} {}, 0)", sql_double(slope), cell, mean < 0 ? '+' : '-',
                           sql_double(std::abs(mean)));
    }
    const std::string scaled = scaled_expression(cell, curve.scaling, sql_double);
    return horner_expression(curve, fmt::format("COALESCE({}, 0)", scaled), sql_double);
}

std::vector<std::string> parts_of(const Predictor& sum, SqlRow& row, std::string_view new_line) {
    std::vector<std::string> parts{sql_double(sum.base)};
    for (const Curve& curve : sum.curves) parts.push_back(curve_part(curve, row.number(curve.column)));
    for (const Offsets& offsets : sum.offsets) {
        const std::vector<Code> values = values_with_offset(offsets);
        if (values.empty()) continue;
        std::string arms;
        for (const Code value : values) {
            arms += fmt::format("      WHEN {} THEN {}{}", row.test(has_value(offsets.column, value)),
                                sql_double(offsets.at(value)), new_line);
        }
        parts.push_back(fmt::format("CASE{0}{1}      ELSE 0{0}    END", new_line, arms));
    }
    return parts;
}

}  // namespace

std::string sql_sum(const Predictor& sum, SqlRow& row, std::string_view margin) {
    const std::string new_line = fmt::format("\n{}", margin);
    const std::vector<std::string> parts = parts_of(sum, row, new_line);
    std::string text = fmt::format("({0}  {1}{0}", new_line, parts.front());
    for (std::size_t i = 1; i < parts.size(); ++i) {
        if (i % parts_in_a_group == 0) {
            text += fmt::format(") + ({}  {}", new_line, parts[i]);
        } else {
            text += parts[i].starts_with('-') ? "  - " + parts[i].substr(1) : "  + " + parts[i];
        }
        text += new_line;
    }
    return text + ')';
}

std::string sql_formula(const Formula& formula, const SqlSyntax& syntax, SqlRow& row,
                        std::string_view margin) {
    if (formula.summands.empty()) return syntax.result(formula.intercept);
    const auto factor = [&](const Summand& summand) {
        const Term& term = summand.term;
        if (term.kind == Term::Kind::indicator)
            return fmt::format("CASE WHEN {} THEN 1e0 ELSE 0e0 END",
                               row.test(has_value(term.column, term.value)));
        return fmt::format("COALESCE({}, {})", row.number(term.column), sql_double(summand.stand_in));
    };
    const std::string new_line = fmt::format("\n{}", margin);
    const std::string sum =
        formula_expression(formula, factor, new_line + (syntax.is_spark() ? " " : "   "), sql_number);
    const std::string least = sql_number(formula.bounds.least);
    const std::string most = sql_number(formula.bounds.most);
    if (syntax.is_spark()) return fmt::format("LEAST({}, GREATEST({}, {}))", most, least, sum);
    // SQLite has no LEAST, and naming the sum would take a subquery, which costs DuckDB a join for each rule.
    return fmt::format(
        "CASE{0}  WHEN {1}{0}    > {3}{0}  THEN {3}{0}  WHEN {1}{0}    > {2}{0}  THEN {1}{0}  ELSE {2}{0}END",
        new_line, sum, least, most);
}

}  // namespace id3
