#include "render/words/answer_wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "render/words/wording.hpp"
#include "table/date_parts.hpp"
#include "text/date.hpp"
#include "text/number.hpp"
#include "text/phrase.hpp"

namespace id3 {

std::string shown_class(const Schema& schema, std::string_view label) {
    return (parse_number(label) ? shown(schema.target.name) + " = " : "") + shown(label);
}

std::string shown_positive(const RuleSet& model) {
    return shown_class(model.schema, model.schema.target.values[model.answers.positive().value()]);
}

std::string describe_rate(const RuleSet& model, AnswerId answer) {
    return short_percent(model.answers.rate(answer)) + " " + shown_positive(model) +
           (model.answers.is_pooled(answer) ? pooled_mark : "");
}

std::string shown_interval(Metrics::Range shares) {
    return fmt::format("{} to {}", percent(shares.low), percent(shares.high));
}

std::string shown_lift(double lift) {
    if (lift > 0 && lift < 0.005) return "<0.01x";
    if (lift >= 1e9) return fmt::format("{:.2g}x", lift);
    return fmt::format("{:.{}f}x", lift, lift > 0 && lift < 0.095 ? 2 : 1);
}

std::string shown_cost(double cost) {
    const bool is_countable = cost >= 1000 && cost < 1e18;
    return is_countable ? with_commas(static_cast<std::size_t>(std::llround(cost)))
                        : fmt::format("{:.4g}", cost);
}

std::string describe(const Schema& schema, const Costs& costs) {
    const auto name = [&](ClassId label) { return shown(schema.target.values[label]); };
    std::vector<std::string> parts;
    for (const auto& [pair, cost] : costs.pairs())
        parts.push_back(fmt::format("answering {} for {} costs {}", name(pair.second), name(pair.first),
                                    shown_cost(cost)));
    const std::size_t classes = costs.by_class().size();
    auto mistakes_left =
        classes * (classes - 1) -
        static_cast<std::size_t>(std::ranges::count_if(
            costs.pairs(), [](const auto& listed) { return listed.first.first != listed.first.second; }));
    for (ClassId label = 0; label < classes; ++label) {
        if (costs.by_class()[label] == 1) continue;
        parts.push_back(
            fmt::format("getting {} wrong costs {}", name(label), shown_cost(costs.by_class()[label])));
        mistakes_left -= std::min(mistakes_left, classes - 1);
    }
    if (mistakes_left > 0) parts.emplace_back("any other mistake 1");
    return list_of(parts);
}

std::string significant(double number, int digits) {
    if (digits >= std::numeric_limits<double>::max_digits10) return format_number(number);
    return fmt::format("{:.{}g}", number + 0.0, digits);  // the sum turns -0 into 0
}

std::string shown_amount(double amount) {
    return significant(amount, 7);
}

std::string shown_r2(std::optional<double> r2) {
    return r2 ? shown_score(*r2, 6) : "-";
}

std::string shown_variable(std::string_view name) {
    const bool could_be_misread = name.find_first_of("+-*/^[]") != std::string_view::npos ||
                                  name.find("−") != std::string_view::npos || parse_number(name) ||
                                  name == "intercept";
    return could_be_misread ? double_quoted(name) : shown(name);
}

std::string shown_variable(const ColumnInfo& column) {
    const std::string name = shown_variable(column.name);
    return column.is(DatePart::moment) ? fmt::format("days({})", name) : label_of(column, name);
}

std::string_view remark_on_days(const Schema& schema, std::span<const ColumnId> columns) {
    const auto is_moment = [&](ColumnId column) { return schema.columns[column].is(DatePart::moment); };
    return std::ranges::any_of(columns, is_moment) ? "days(…) counts the days since 1970-01-01.\n" : "";
}

std::string shown_cell(const ColumnInfo& column, double number, int digits) {
    return column.is(DatePart::moment) ? format_moment(number) : significant(number, digits);
}

std::string describe(const Schema& schema, const Term& term) {
    if (term.kind == Term::Kind::intercept) return name_of(schema, term);
    const ColumnInfo& column = schema.columns[term.column];
    const std::string name = shown_variable(column);
    if (term.kind == Term::Kind::indicator)
        return fmt::format("[{} = {}]", name, shown(column.values[term.value]));
    return term.power == 1 ? name : fmt::format("{}^{}", name, term.power);
}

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
    if (formula.bounds == Formula::unbounded) return parts;
    parts.back() += ',';
    parts.push_back(fmt::format("within {} to {}", format_number(formula.bounds.least),
                                format_number(formula.bounds.most)));
    return parts;
}

std::string describe(const Schema& schema, const Formula& formula) {
    return fmt::format("{}", fmt::join(formula_parts(schema, formula), " "));
}

std::string describe_rows(const RuleSet& model, AnswerId answer) {
    const NumberAnswer& own = model.answers.number(answer);
    std::string text = count_of(own.amount.rows, "row");
    if (model.schema.is_weighted())
        text += ", " + short_percent(model.answers.coverage(answer)) + " of the weight";
    const bool is_pooled = model.answers.is_pooled(answer);
    return fmt::format("{}{}, {} {}", text, is_pooled ? ", pooled" : "",
                       model.answers.has_formulas() || is_pooled ? "RMSE" : "sd", shown_error(own.rmse));
}

std::vector<std::string> missing_parts(const RuleSet& model, AnswerId rule) {
    std::vector<std::string> parts;
    for (const MissingCount& count : model.missing_in(rule)) {
        parts.empty() ? parts.emplace_back("missing:") : parts.back() += ',';
        parts.push_back(shown(model.schema.columns[count.column]) + " in " + count_of(count.rows, "row"));
    }
    return parts;
}

// Beside a rule that needs a share, the others get one too, unless it would be falsely precise.
CountWording::CountWording(const RuleSet& model) {
    constexpr std::size_t too_few_for_a_share = 10;
    for (const AnswerId leaf : model.shape.leaves()) {
        if (model.answers.rows(leaf) > most_to_judge_by_eye) most_as_fraction_ = too_few_for_a_share;
    }
}

std::string CountWording::of(RowCount correct, RowCount rows, std::string_view over) const {
    if (rows == 0) return "no rows";
    if (rows <= most_as_fraction_) return fmt::format("{}{}{}", correct, over, rows);
    return fmt::format("{} of {}", short_percent(static_cast<double>(correct) / rows), with_commas(rows));
}

std::optional<std::string_view> name_of_basis(const RuleSet& model) {
    if (model.linear) return std::nullopt;
    return model.shape.is_card() ? "points" : "rule";
}

std::optional<double> basis_of(const RuleSet& model, AnswerId answer, std::optional<double> estimate) {
    if (model.shape.is_card()) return model.has_classes() ? model.total_at(answer) : estimate;
    const std::optional<std::size_t> rule = model.shape.rule_number(answer);
    return rule ? std::optional(static_cast<double>(*rule)) : std::nullopt;
}

std::string shown_points(double amount) {
    return (amount < 0 ? "" : "+") + format_number(amount + 0.0);  // the sum turns -0 into 0
}

std::string title_of(const RuleSet& model) {
    const Schema& schema = model.schema;
    return fmt::format("{} from {}, {}{}", shown(schema.target.name),
                       count_of(schema.file_columns().size(), "column"),
                       count_of(model.training_rows(), "row"),
                       schema.is_weighted() ? " weighted by " + shown(schema.weighting.value().column) : "");
}

std::string describe_kind(const RuleSet& model) {
    if (model.linear)
        return "a linear model of " + count_of(model.linear->equation.design.terms.size(), "term");
    const std::string rules = count_of(model.shape.rule_count(), "rule");
    if (model.shape.is_card()) return "a scorecard of " + rules;
    if (model.shape.is_list()) return "an ordered list of " + rules;
    return (model.has_classes() ? "a decision tree of " : "a regression tree of ") + rules;
}

std::string_view name_of_gain(const RuleSet& model) {
    if (model.shape.is_card()) return "the variance of the points";
    if (model.shape.is_list()) return "the gain, split evenly within each rule";
    return model.answers.has_formulas() && model.term_shares.empty() ? "the splits' gain" : "the gain";
}

}  // namespace id3
