#include "render/code/source_code.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "table/date_parts.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

constexpr std::size_t longest_name = 48;  // C99 promises only 63 significant characters

bool is_between(char letter, char first, char last) {
    return letter >= first && letter <= last;
}

std::string snake_case(std::string_view name) {
    std::string words;
    bool word_ended = false;
    char previous = ' ';
    for (const char letter : name.substr(0, longest_name)) {
        const bool capital = is_between(letter, 'A', 'Z');
        if (capital || is_between(letter, 'a', 'z') || is_between(letter, '0', '9')) {
            if (!words.empty() && (word_ended || (capital && is_between(previous, 'a', 'z')))) words += '_';
            words += capital ? static_cast<char>(letter - 'A' + 'a') : letter;
            word_ended = false;
        } else {
            word_ended = true;
        }
        previous = letter;
    }
    return words.substr(0, longest_name);
}

std::string plus(double number, NumberLiteral literal) {
    return (number < 0 ? " - " : " + ") + literal(std::abs(number));
}

}  // namespace

bool has_term(const RuleSet& model, std::optional<Term::Kind> kind) {
    return !model.linear &&
           std::ranges::any_of(model.terms(), [&](const Term& term) { return !kind || term.kind == kind; });
}

std::string remark_on_whole_points(const Points& points) {
    return fmt::format("Points are counted in units of {}, so that they add up exactly.",
                       format_number(1 / points.divisor()));
}

Variables name_variables(const Schema& schema, std::span<const ColumnId> columns, std::string_view reserved) {
    const std::string reserved_words = fmt::format(" {} ", reserved);
    std::set<std::string> taken;
    Variables variables;
    for (const ColumnId column : columns) {
        const ColumnInfo& info = schema.columns[column];
        std::string name =
            snake_case(info.is_date_part() ? fmt::format("{} {}", info.name, name_of(info.date.value().part))
                                           : info.name);
        if (name.empty()) name = std::to_string(column + 1);
        if (is_between(name.front(), '0', '9')) name.insert(0, "column_");
        if (reserved_words.find(fmt::format(" {} ", name)) != std::string::npos) name += '_';
        while (!taken.insert(name).second)
            name += fmt::format("{}{}", name.ends_with('_') ? "" : "_", column + 1);
        variables.emplace(column, std::move(name));
    }
    return variables;
}

bool reads_kind(const Schema& schema, const Variables& variables, CellKind kind) {
    return std::ranges::any_of(variables, [&](const auto& variable) {
        const ColumnInfo& info = schema.columns[variable.first];
        if (info.date) return kind == CellKind::date;
        return kind == (info.is_numeric() ? CellKind::number : CellKind::text);
    });
}

bool has_categories(const Schema& schema, const Variables& variables) {
    return std::ranges::any_of(
        variables, [&](const auto& variable) { return !schema.columns[variable.first].is_numeric(); });
}

bool holds_percentages(const ColumnInfo& column) {
    return std::ranges::any_of(column.notation.units, [](const std::string& unit) {
        return case_and_width_folded(trimmed(unit)) == "%";
    });
}

std::string double_literal(double value) {
    const std::string digits = format_number(value);
    return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
}

CategoryTest category_test_of(const ColumnInfo& column, const Condition& condition) {
    CategoryTest set{.inside = condition.test != Test::none_of && condition.test != Test::any};
    set.holds_missing = condition.or_missing == set.inside;
    for (const Code value : condition.values) set.values.push_back(column.values[value]);
    return set;
}

std::string number_test(const Condition& condition, const NumberSyntax& syntax) {
    if (condition.test == Test::none) return syntax.is_missing;
    if (condition.test == Test::any) return syntax.is_filled;

    const auto compared = [&](std::optional<Bound> bound) {
        return bound ? fmt::format("{} {} {}", syntax.cell, bound->comparator, syntax.literal(bound->number))
                     : "";
    };
    const std::string lower = compared(condition.lower_bound());
    const std::string upper = compared(condition.upper_bound());
    std::string test =
        lower.empty() || upper.empty() ? lower + upper : fmt::format("({} {} {})", lower, syntax.both, upper);
    return condition.or_missing ? fmt::format("{} {} {}", test, syntax.either, syntax.is_missing) : test;
}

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
