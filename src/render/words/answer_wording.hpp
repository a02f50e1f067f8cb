// Classes, rates, costs, amounts and formulas in words. All of it is safe to print on a terminal.
#pragma once

#include <id3/metrics.hpp>
#include <limits>

#include "model/formula.hpp"
#include "model/rule_set.hpp"
#include "table/schema.hpp"
#include "text/output.hpp"

namespace id3 {

// "yes", or "left = 1", since a bare number would read as a count.
std::string shown_class(const Schema& schema, std::string_view label);

// Up to so many rows, 3/5 says more than a share does.
constexpr std::size_t most_to_judge_by_eye = 99;

// How many of a rule's training rows it gets right.
class CountWording {
public:
    explicit CountWording(const RuleSet& model);

    // "3/5", with `over` for the stroke, or "69% of 1,036".
    [[nodiscard]] std::string of(RowCount correct, RowCount rows, std::string_view over = "/") const;

private:
    std::size_t most_as_fraction_ = most_to_judge_by_eye;
};

// The same for the positive class, which the model must have.
std::string shown_positive(const RuleSet& model);

// It follows a rate or a mean that is not that of the rule's own rows.
constexpr const char* pooled_mark = " (pooled)";

// "69% yes"
std::string describe_rate(const RuleSet& model, AnswerId answer);

// "67.0% to 82.6%"
std::string shown_interval(Metrics::Range shares);

// It follows a rate that is beyond chance of the rule's training rate.
constexpr const char* did_not_hold_up = "did not hold up";

// "2.6x", "0.07x"
std::string shown_lift(double lift);

// "1,234", "2.5"
std::string shown_cost(double cost);

// "getting yes wrong costs 5 and any other mistake 1"
std::string describe(const Schema& schema, const Costs& costs);

// Rounded to significant digits, so that no number but zero shows as 0.
std::string significant(double number, int digits);

// An error or an estimate in the units of the target.
std::string shown_amount(double amount);
std::string shown_r2(std::optional<double> r2);

// A column's name, in quotes if it could be misread as part of an equation.
std::string shown_variable(std::string_view name);

// The same, or `days(signup)` or `hour(signup)`.
std::string shown_variable(const ColumnInfo& column);

// A whole line that says what `days` means, if one of those columns needs it.
std::string_view remark_on_days(const Schema& schema, std::span<const ColumnId> columns);

// To so many digits, or as a date.
std::string shown_cell(const ColumnInfo& column, double number,
                       int digits = std::numeric_limits<double>::max_digits10);

// `intercept`, `x^2`, `[island = Dream]`
std::string describe(const Schema& schema, const Term& term);

// An error or a spread, to three digits: "4.12", "5310".
std::string shown_error(double error);

// `price = -51.2`, `+ 12.9 × rooms`, `- 0.61 × poverty,`, `within 10.4 to 50`: a line may break between them.
std::vector<std::string> formula_parts(const Schema& schema, const Formula& formula);
std::string describe(const Schema& schema, const Formula& formula);

// "76 rows, sd 4.1", or with RMSE for a formula.
std::string describe_rows(const RuleSet& model, AnswerId answer);

// "missing:", "DEBTINC in 1,267 rows,", "DELINQ in 1 row": a line may break between them. Empty if no
// training row of the rule lacks a cell that it tests.
std::vector<std::string> missing_parts(const RuleSet& model, AnswerId rule);

// The output that tells how an answer came about: the number of its "rule", or its total of "points". An
// equation has neither.
std::optional<std::string_view> name_of_basis(const RuleSet& model);

// None for a fallback. `estimate` is the row's, for a model of numbers.
std::optional<double> basis_of(const RuleSet& model, AnswerId answer, std::optional<double> estimate = {});

// "+6", "-0.25"
std::string shown_points(double amount);

// "PlayTennis from 4 columns, 14 rows"
std::string title_of(const RuleSet& model);

// "a decision tree of 5 rules"
std::string describe_kind(const RuleSet& model);

// What the importances are shares of.
std::string_view name_of_gain(const RuleSet& model);

}  // namespace id3
