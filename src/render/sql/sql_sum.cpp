#include "render/sql/sql_sum.hpp"

#include <fmt/format.h>

#include "render/code/arithmetic.hpp"
#include "render/sql/sql_dates.hpp"

namespace id3 {
namespace {

// SQL engines limit the depth of an expression, to which each + of a plain sum adds one.
constexpr std::size_t parts_in_a_group = 50;

std::vector<std::string> parts_of(const Schema& schema, const Predictor& sum, const SqlSyntax& syntax,
                                  const SqlCategories& categories, std::string_view new_line) {
    std::vector<std::string> parts{sql_number(sum.base)};
    for (const Curve& curve : sum.curves) {
        const std::string scaled =
            scaled_expression(sql_number_cell(curve.column, syntax), curve.scaling, sql_number);
        parts.push_back(horner_expression(curve, fmt::format("COALESCE({}, 0e0)", scaled), sql_number));
    }
    for (const Offsets& offsets : sum.offsets) {
        const bool is_plain = categories.is_plain(offsets.column);
        std::string arms;
        for (const Code value : values_with_offset(offsets)) {
            const std::string when = is_plain ? syntax.literal(schema.columns[offsets.column].values[value])
                                              : categories.test(has_value(offsets.column, value));
            arms += fmt::format("      WHEN {} THEN {}{}", when, sql_number(offsets.at(value)), new_line);
        }
        if (arms.empty()) continue;
        parts.push_back(fmt::format("CASE{0}{1}{2}      ELSE 0e0{1}    END",
                                    is_plain ? " " + syntax.text_cell(offsets.column) : "", new_line, arms));
    }
    return parts;
}

}  // namespace

std::string sql_sum(const Schema& schema, const Predictor& sum, const SqlSyntax& syntax,
                    const SqlCategories& categories, std::string_view margin) {
    const std::string new_line = fmt::format("\n{}", margin);
    const std::vector<std::string> parts = parts_of(schema, sum, syntax, categories, new_line);
    std::string text = fmt::format("({0}  {1}{0}", new_line, parts.front());
    for (std::size_t i = 1; i < parts.size(); ++i) {
        text += i % parts_in_a_group == 0 ? fmt::format(") + ({}  ", new_line) : "  + ";
        text.append(parts[i]).append(new_line);
    }
    return text + ')';
}

// The sum is written three times, since no function for the lesser of two numbers is in every engine.
std::string sql_formula(const Formula& formula, const SqlSyntax& syntax, const SqlCategories& categories,
                        std::string_view margin) {
    if (formula.summands.empty()) return sql_number(formula.intercept);
    const auto factor = [&](const Summand& summand) {
        const Term& term = summand.term;
        if (term.kind == Term::Kind::indicator)
            return fmt::format("CASE WHEN {} THEN 1e0 ELSE 0e0 END",
                               categories.test(has_value(term.column, term.value)));
        return fmt::format("COALESCE({}, {})", sql_number_cell(term.column, syntax),
                           sql_number(summand.stand_in));
    };
    const std::string new_line = fmt::format("\n{}", margin);
    return fmt::format(
        "CASE{0}  WHEN {1}{0}    > {3} THEN {3}{0}  WHEN {1}{0}    > {2} THEN {1}{0}  ELSE {2}{0}END",
        new_line, formula_expression(formula, factor, new_line + "   ", sql_number),
        sql_number(formula.bounds.least), sql_number(formula.bounds.most));
}

}  // namespace id3
