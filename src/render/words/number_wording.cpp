#include "render/words/number_wording.hpp"

#include <fmt/ranges.h>

#include "render/words/linear_wording.hpp"
#include "render/words/wording.hpp"
#include "text/phrase.hpp"
#include "text/rounding.hpp"

namespace id3 {

std::string shown_error(double error) {
    return format_number(rounded_to_digits(error, 3));
}

std::vector<std::string> formula_parts(const Schema& schema, const Formula& formula) {
    std::vector<std::string> parts{shown_variable(schema.target.name) + " = " +
                                   format_number(formula.intercept)};
    if (formula.summands.empty()) return parts;
    for (const Summand& summand : formula.summands) {
        parts.push_back(fmt::format("{} {} × {}", summand.coefficient < 0 ? '-' : '+',
                                    format_number(std::abs(summand.coefficient)),
                                    describe(schema, summand.term)));
    }
    parts.back() += ',';
    parts.push_back(fmt::format("within {} to {}", format_number(formula.bounds.least),
                                format_number(formula.bounds.most)));
    return parts;
}

std::string describe(const Schema& schema, const Formula& formula) {
    return fmt::format("{}", fmt::join(formula_parts(schema, formula), " "));
}

std::string describe_rows(const RegressionTree& model, AnswerId answer) {
    const NumberAnswer& own = model.answers[answer];
    std::string text = count_of(own.amount.rows, "row");
    if (model.schema.is_weighted())
        text += ", " + short_percent(share_of(own.amount, model.answers[overall_answer].amount)) +
                " of the weight";
    return fmt::format("{}, {} {}", text, model.answers.has_formulas() ? "RMSE" : "sd",
                       shown_error(own.rmse));
}

std::vector<std::string> stand_in_parts(const RegressionTree& model) {
    const std::vector<ColumnId> used = model.used_columns();
    std::vector<std::string> parts{"In a formula, a missing number counts as:"};
    for (const auto& [column, number] : model.answers.stand_ins()) {
        if (!std::ranges::binary_search(used, column)) continue;
        if (parts.size() > 1) parts.back() += ',';
        parts.push_back(shown_variable(model.schema.columns[column]) + " = " + format_number(number));
    }
    return parts.size() > 1 ? parts : std::vector<std::string>();
}

}  // namespace id3
