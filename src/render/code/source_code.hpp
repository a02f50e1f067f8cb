// What the exports in SQL, C and Python have in common: variables, literals, conditions and sums.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/condition.hpp"
#include "model/equation.hpp"
#include "model/formula.hpp"
#include "model/rule_set.hpp"
#include "render/words/answer_wording.hpp"
#include "render/words/wording.hpp"
#include "table/schema.hpp"

namespace id3 {

// Whether a rule's formula that some row could reach has a term of that kind, or of any.
bool has_term(const RuleSet& model, std::optional<Term::Kind> kind = std::nullopt);

// For each column that a program reads.
using Variables = std::map<ColumnId, std::string>;

// Distinct lower-case ASCII names that begin with a letter: "Body mass (g)" becomes body_mass_g.
// `reserved` lists the words to avoid, with a space between them.
Variables name_variables(const Schema& schema, std::span<const ColumnId> columns, std::string_view reserved);

// What a program takes a column's cell for.
enum class CellKind { text, number, date };

bool reads_kind(const Schema& schema, const Variables& variables, CellKind kind);

// Among them are weekdays and months.
bool has_categories(const Schema& schema, const Variables& variables);

// For a comment on a column that takes numbers: a percentage keeps its written size.
bool holds_percentages(const ColumnInfo& column);

// Reads back exactly, and never as an integer.
std::string double_literal(double value);

// A condition on a categorical column as a set test. The set holds `values`, and perhaps the missing cell.
struct CategoryTest {
    bool inside = true;  // cells in the set pass; otherwise all others do
    std::vector<std::string> values{};
    bool holds_missing = false;
};

CategoryTest category_test_of(const ColumnInfo& column, const Condition& condition);

// How a language writes the tests of one number.
struct NumberSyntax {
    std::string cell;  // compares as false, or as unknown, when missing
    std::string is_missing;
    std::string is_filled;
    std::string_view both;    // the operator "and"
    std::string_view either;  // the operator "or"
    std::string (*literal)(double);
};

// Any condition on a numeric column.
std::string number_test(const Condition& condition, const NumberSyntax& syntax);

// Formulas and the parts of a Predictor as expressions, which all the languages spell alike but for their
// numbers.

using NumberLiteral = std::string (*)(double);

// (x - mean) / scale
std::string scaled_expression(std::string_view cell, const Scaling& scaling, NumberLiteral literal);

// ((a * z + b) * z + c) * z
std::string horner_expression(const Curve& curve, std::string_view scaled, NumberLiteral literal);

// The sum, before it is held within its bounds. `factor` spells what a coefficient multiplies, and `gap` goes
// before each sign.
std::string formula_expression(const Formula& formula,
                               const std::function<std::string(const Summand&)>& factor, std::string_view gap,
                               NumberLiteral literal);

// For a comment on points that have decimals.
std::string remark_on_whole_points(const Points& points);

// The condition under which the indicator variable of a category is 1.
inline Condition has_value(ColumnId column, Code value) {
    return {.column = column, .test = Test::equals, .values = {value}};
}

// The categories whose offset changes the estimate.
std::vector<Code> values_with_offset(const Offsets& offsets);

}  // namespace id3
