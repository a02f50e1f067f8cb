#include "render/rules/rule_table.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "render/picture/cards.hpp"
#include "render/picture/palette.hpp"
#include "render/rules/equation.hpp"
#include "render/rules/rules_text.hpp"
#include "render/rules/scorecard_text.hpp"
#include "render/words/answer_wording.hpp"
#include "render/words/short_wording.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

using RuleCells = std::vector<doc::Cell>;

doc::Cell coloured(doc::Cell cell, std::string colour) {
    cell.colour = std::move(colour);
    return cell;
}

// The columns of a table that follow the conditions. The first is the answer itself, in words. It refers to
// its three arguments.
class AnswerColumns {
public:
    AnswerColumns(const RuleSet& model, const RuleTrial& trial, const Disclosure& disclosure)
        : model_(model), answers_(model.answers), trial_(trial), disclosure_(disclosure) {
        if (!model.has_classes()) levels_.emplace(answers_, disclosure.rules_and_pools(model.shape));
    }

    [[nodiscard]] std::vector<std::string> headings() const {
        if (answers_.has_formulas()) return {"formula", "mean", "RMSE", "rows", "coverage"};
        if (!answers_.has_classes()) return {"mean", "sd", "rows", "coverage"};
        if (!answers_.positive()) return {"answer", "right", "rows", "coverage"};
        return {"answer", "rate of " + shown_positive(model_), "lift", "rows", "coverage"};
    }

    [[nodiscard]] std::vector<std::string> trial_headings() const {
        if (trial_.metrics == nullptr) return {};
        const auto named = [&](std::string_view heading) {
            return fmt::format("{} {}", trial_.name, heading);
        };
        if (!answers_.has_classes()) return {named("mean"), named("RMSE"), named("rows")};
        if (!answers_.positive()) return {named("right"), named("rows")};
        return {named("rate"), "95% interval", named("rows")};
    }

    [[nodiscard]] RuleCells cells_of(AnswerId answer) const {
        if (!disclosure_.shows_figures(answer)) return {folded_answer, "-"};
        RuleCells cells = answers_.has_classes() ? class_cells(answer) : number_cells(answer);
        cells.push_back(doc::count_cell(answers_.rows(answer)));
        cells.push_back(doc::share_cell(answers_.coverage(answer), std::string(palette::line)));
        if (trial_.metrics == nullptr) return cells;
        const Metrics::ByRule& met = trial_of(answer);
        answers_.has_classes() ? add_class_trial(cells, answer, met) : add_number_trial(cells, answer, met);
        cells.push_back(doc::count_cell(met.rows));
        return cells;
    }

private:
    [[nodiscard]] bool is_pool(AnswerId answer) const { return disclosure_.of(answer) == Shown::as_pool; }

    [[nodiscard]] ClassId label_of(AnswerId answer) const {
        return is_pool(answer) ? majority(answers_.counts(answer)) : answers_.label(answer);
    }

    // The class whose share is shown.
    [[nodiscard]] ClassId measured_class(AnswerId answer) const {
        return answers_.positive().value_or(label_of(answer));
    }

    [[nodiscard]] doc::Cell share_cell(AnswerId answer, double share) const {
        return doc::share_cell(share, colour_of_class(answers_, measured_class(answer)));
    }

    [[nodiscard]] doc::Cell mean_cell(double mean) const {
        return coloured({format_number(mean), mean, levels_->bar_of(mean)}, palette::heat(levels_->of(mean)));
    }

    [[nodiscard]] RuleCells class_cells(AnswerId answer) const {
        const std::string name =
            is_pool(answer) ? answer_of_pool(model_, answer) : printable(model_.class_name(answer));
        RuleCells cells{coloured(name, colour_of_class(answers_, label_of(answer)))};
        if (!answers_.positive()) {
            cells.push_back(answers_.rows(answer) == 0
                                ? "-"
                                : share_cell(answer, answers_.observed_share(answer, label_of(answer))));
            return cells;
        }
        cells.push_back(share_cell(answer, answers_.rate(answer)));
        if (answers_.is_pooled(answer)) cells.back().text += pooled_mark;
        cells.emplace_back(shown_lift(answers_.lift(answer)), answers_.lift(answer));
        return cells;
    }

    [[nodiscard]] RuleCells number_cells(AnswerId answer) const {
        const NumberAnswer& own = answers_.number(answer);
        RuleCells cells;
        if (answers_.has_formulas()) {
            cells.emplace_back(
                is_pool(answer)
                    ? folded_answer
                    : fmt::format("{}", fmt::join(formula_parts(model_.schema, own.formula), "\n")));
        }
        cells.push_back(mean_cell(own.mean));
        cells.emplace_back(shown_error(own.rmse), own.rmse);
        return cells;
    }

    [[nodiscard]] const Metrics::ByRule& trial_of(AnswerId answer) const {
        if (const auto number = model_.shape.rule_number(answer)) return trial_.metrics->by_rule[*number - 1];
        const RuleRange rules = model_.shape.rules_under(answer);
        const std::vector<Metrics::ByRule>& branches = trial_.metrics->by_branch;
        const auto first = std::ranges::lower_bound(branches, rules.first, {}, &Metrics::ByRule::rule);
        return *std::ranges::find(first, branches.end(), rules.last, &Metrics::ByRule::last_rule);
    }

    void add_class_trial(RuleCells& cells, AnswerId answer, const Metrics::ByRule& met) const {
        const Amount hits = answers_.positive() ? Amount{met.positives.value(), met.positive_weight.value()}
                                                : Amount{met.correct.value(), met.correct_weight.value()};
        cells.push_back(met.rows == 0 ? "-" : share_cell(answer, share_of(hits, {met.rows, met.weight})));
        if (!answers_.positive()) return;
        if (!met.interval) {
            cells.emplace_back("-");
            return;
        }
        cells.emplace_back(fmt::format("{}{}–{}", met.held_up == false ? "⚠ " : "",
                                       short_percent(met.interval->low), short_percent(met.interval->high)),
                           met.interval->low);
    }

    void add_number_trial(RuleCells& cells, AnswerId answer, const Metrics::ByRule& met) const {
        if (met.rows == 0 || !disclosure_.allows_mean_of(met.rows)) {
            cells.insert(cells.end(), {"-", "-"});
            return;
        }
        const double rmse = met.rmse.value();
        cells.push_back(mean_cell(rounded_mean(met.mean.value(), answers_.number(answer).sd + rmse)));
        cells.emplace_back(shown_error(rmse), rmse);
    }

    const RuleSet& model_;
    const Answers& answers_;
    const RuleTrial& trial_;
    const Disclosure& disclosure_;
    std::optional<MeanLevels> levels_;
};

doc::Row row_of_rule(const Shape& shape, const RuleView& rule, const ConditionWording& wording,
                     const AnswerColumns& columns) {
    doc::Row row{{rule.number ? doc::Cell(std::to_string(*rule.number), *rule.number) : "fallback",
                  premise_of(shape, rule, wording, "\nAND ")},
                 rule.answer};
    std::ranges::move(columns.cells_of(rule.answer), std::back_inserter(row.cells));
    return row;
}

doc::Table table_of_rules(const RuleSet& model, const Disclosure& disclosure, const ConditionWording& wording,
                          const AnswerColumns& columns) {
    const Shape& shape = model.shape;
    doc::Table table{.headings = {"rule", "conditions"},
                     .look = doc::Look::rules,
                     .set_apart = columns.trial_headings().size()};
    std::ranges::copy(columns.headings(), std::back_inserter(table.headings));
    std::ranges::copy(columns.trial_headings(), std::back_inserter(table.headings));
    // A list keeps the conditions of a folded rule, since the rules that follow it depend on them.
    for (const NodeId node :
         in_printed_order(model, shape.is_list() ? shape.leaves() : disclosure.rules_and_pools(shape))) {
        const auto [first, last] = shape.rules_under(node);
        table.rows.push_back(row_of_rule(shape, {first, shape.conditions_of(node), node}, wording, columns));
        if (first < last) table.rows.back().cells.front().text = fmt::format("{}–{}", first, last);
    }
    const bool answers_are_numbers = !model.has_classes() && !model.answers.has_formulas();
    table.alignments = answers_are_numbers ? "rlr" : "rllr";
    return table;
}

// Each goes below its rule's conditions.
void add_missing_counts(doc::Table& rules, const RuleSet& model, const Disclosure& disclosure) {
    for (doc::Row& row : rules.rows) {
        const AnswerId rule = row.node.value();
        if (const auto parts = missing_parts(model, rule); !parts.empty() && disclosure.shows_figures(rule))
            row.cells.at(1).text += fmt::format("\n({})", fmt::join(parts, " "));
    }
}

// Each with its answer and the figure beside that.
doc::Table fallback_table(const RuleSet& model, const Disclosure& disclosure, const AnswerColumns& columns) {
    doc::Table table{.caption = std::string(fallback_heading),
                     .headings = {"where", columns.headings().at(0), columns.headings().at(1)},
                     .alignments = "llr",
                     .look = doc::Look::folded};
    for (const Fallback& fallback : fallbacks_of(model)) {
        if (!disclosure.shows_branches(fallback.node)) continue;
        const RuleCells cells = columns.cells_of(fallback.node);
        table.add({fallback.place(), cells.at(0).text, cells.at(1).text});
    }
    return table;
}

}  // namespace

doc::Document rules_document(const RuleSet& model, const RuleTrial& trial, const Disclosure& disclosure) {
    if (model.linear) return equation_document(model.schema, model.linear->equation);
    const AnswerColumns columns(model, trial, disclosure);
    ShortWording wording(model);
    doc::Document document;
    if (model.shape.is_card()) {
        document = scorecard_tables(model, disclosure, std::ref(wording));
    } else {
        doc::Table rules = table_of_rules(model, disclosure, std::ref(wording), columns);
        add_missing_counts(rules, model, disclosure);
        document.emplace_back(std::move(rules));
    }

    const auto add_aside = [&](std::string text) {
        doc::add_paragraph(document, std::move(text), doc::Tone::aside);
    };
    const auto has_failed = [](const Metrics::ByRule& met) { return met.held_up == false; };
    if (trial.metrics != nullptr && std::ranges::any_of(trial.metrics->by_rule, has_failed))
        add_aside(fmt::format("⚠ The rule {}: its {} rate differs from training by more than chance.",
                              did_not_hold_up, trial.name));
    add_aside(wording.footnote());
    for (const std::vector<std::string>& parts : wording.lists().definitions())
        add_aside(fmt::format("{}", fmt::join(parts, " ")));
    if (model.schema.is_weighted()) add_aside("Shares and means go by weight, and counts are of rows.");
    add_aside(remark_on_order(model));
    add_aside(remark_on_empty_rules(model));
    add_aside(remark_on_constraints(model));
    add_aside(remark_on_costs(model));
    add_aside(remark_on_formulas(model));

    if (doc::Table fallbacks = fallback_table(model, disclosure, columns); !fallbacks.rows.empty())
        document.emplace_back(std::move(fallbacks));
    return document;
}

doc::Table rules_sheet(const RuleSet& model) {
    if (model.linear) {
        doc::Table table = coefficient_table(model.schema, model.linear->equation);
        table.headings.emplace_back("remark");
        return table;
    }
    const RuleTrial no_trial;
    const Disclosure everything;
    const AnswerColumns columns(model, no_trial, everything);
    const ConditionWording in_full = [&](const Condition& condition) {
        return describe(model.schema, condition);
    };
    if (model.shape.is_card()) return points_table(model, everything, in_full);
    doc::Table table = table_of_rules(model, everything, in_full, columns);
    for_each_fallback(model, [&](const RuleView& rule) {
        table.rows.push_back(row_of_rule(model.shape, rule, in_full, columns));
    });
    return table;
}

std::string answer_of_pool(const RuleSet& model, NodeId pool) {
    return "mostly " + printable(model.schema.target.values[majority(model.answers.counts(pool))]);
}

std::string colour_of_class(const Answers& answers, ClassId label) {
    if (!answers.positive()) return palette::colour(label);
    return label == answers.positive() ? palette::heat(1) : colour_of_others();
}

std::string colour_of_others() {
    return palette::heat(0.5);
}

}  // namespace id3
