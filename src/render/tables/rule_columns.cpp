#include "render/tables/rule_columns.hpp"

#include <fmt/ranges.h>

#include "model/shape/walk.hpp"
#include "render/picture/mean_levels.hpp"
#include "render/picture/palette.hpp"
#include "render/words/aim_wording.hpp"
#include "render/words/number_wording.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

using RuleCells = std::vector<doc::Cell>;

doc::Cell coloured(doc::Cell cell, std::string colour) {
    cell.colour = std::move(colour);
    return cell;
}

void add_size(RuleCells& cells, std::size_t rows, double coverage) {
    cells.push_back(doc::count_cell(rows));
    cells.push_back(doc::share_cell(coverage, std::string(palette::line)));
}

void add_trial_headings(RuleColumns& columns, const RuleTrial& trial, std::span<const std::string> headings) {
    if (trial.name.empty()) return;
    for (const std::string& heading : headings)
        columns.headings.push_back(fmt::format("{} {}", trial.name, heading));
    columns.set_apart = headings.size();
}

RuleOutcome outcome_of_pool(const Tree& tree, std::span<const RuleOutcome> outcomes, NodeId pool) {
    RuleOutcome sum;
    const NodeId last = last_under(tree, pool);
    for (auto own = std::ranges::lower_bound(outcomes, pool, {}, &RuleOutcome::answer);
         own != outcomes.end() && own->answer <= last; ++own) {
        sum.group.add(own->group);
        sum.correct += own->correct;
    }
    return sum;
}

RuleCells class_cells(const Classifier& model, const RuleTrial& trial, const Disclosure& disclosure,
                      AnswerId answer) {
    if (!disclosure.shows_figures(answer)) return {folded_answer, "-"};
    const ClassAnswers& answers = model.answers;
    const bool is_pool = disclosure.of(answer) == Shown::as_pool;
    const ClassId label = is_pool ? majority(answers.counts(answer)) : answers.label(answer);
    const auto positive = answers.aim().positive;
    const ClassId measured = positive.value_or(label);
    const std::string colour = colour_of_class(answers.aim(), measured);
    RuleCells cells{coloured(is_pool ? answer_of_pool(model, answer) : printable(model.class_name(answer)),
                             colour_of_class(answers.aim(), label)),
                    doc::share_cell(answers.share(answer, measured), colour)};
    if (positive)
        cells.emplace_back(shown_lift(answers.lift(answer, *positive)), answers.lift(answer, *positive));
    add_size(cells, answers.rows(answer), answers.coverage(answer));
    if (trial.name.empty() || !(is_pool || model.shape.is_leaf(answer))) return cells;

    const auto [rule, group, correct] = is_pool ? outcome_of_pool(model.shape.tree(), trial.classes, answer)
                                                : outcome_at(trial.classes, answer);
    const Amount hits = positive ? group.positives : correct;
    cells.push_back(group.all.rows == 0 ? "-" : doc::share_cell(share_of(hits, group.all), colour));
    cells.push_back(doc::count_cell(group.all.rows));
    return cells;
}

doc::Cell mean_cell(double mean, const MeanLevels& levels) {
    return coloured({format_number(mean), mean, levels.bar_of(mean)}, palette::heat(levels.of(mean)));
}

RegressionMetrics errors_of_pool(const Tree& tree, std::span<const RegressionMetrics> by_answer,
                                 NodeId pool) {
    RegressionMetrics sum = RegressionMetrics::without_scatter();
    for (const RegressionMetrics& own : by_answer.subspan(pool, last_under(tree, pool) - pool + 1))
        sum.add(own);
    return sum;
}

RuleCells number_cells(const RegressionTree& model, const RuleTrial& trial, const Disclosure& disclosure,
                       const MeanLevels& levels, AnswerId answer) {
    if (!disclosure.shows_figures(answer)) return {folded_answer, "-"};
    const NumberAnswer& own = model.answers[answer];
    const bool is_pool = disclosure.of(answer) == Shown::as_pool;
    RuleCells cells;
    if (model.answers.has_formulas())
        cells.emplace_back(
            is_pool ? folded_answer
                    : fmt::format("{}", fmt::join(formula_parts(model.schema, own.formula), "\n")));
    cells.push_back(mean_cell(own.mean, levels));
    cells.emplace_back(shown_error(own.rmse), own.rmse);
    add_size(cells, own.amount.rows, share_of(own.amount, model.answers[overall_answer].amount));
    if (trial.name.empty()) return cells;

    const RegressionMetrics met =
        is_pool ? errors_of_pool(model.shape, trial.numbers, answer) : trial.numbers[answer];
    if (met.rows() == 0 || !disclosure.allows_mean_of(met.rows())) {
        cells.insert(cells.end(), {"-", "-"});
    } else {
        cells.push_back(mean_cell(rounded_mean(met.mean(), own.sd + met.model().rmse), levels));
        cells.emplace_back(shown_error(met.model().rmse), met.model().rmse);
    }
    cells.push_back(doc::count_cell(met.rows()));
    return cells;
}

}  // namespace

RuleColumns rule_columns(const Classifier& model, const RuleTrial& trial, const Disclosure& disclosure) {
    const bool is_ranked = model.answers.aim().positive.has_value();
    RuleColumns columns{
        .headings = {"answer", "right", "rows", "coverage"},
        .cells_of = [&](AnswerId answer) { return class_cells(model, trial, disclosure, answer); }};
    if (is_ranked)
        columns.headings = {"answer", "rate of " + shown_positive(model), "lift", "rows", "coverage"};
    add_trial_headings(columns, trial, std::vector<std::string>{is_ranked ? "rate" : "right", "rows"});
    return columns;
}

RuleColumns rule_columns(const RegressionTree& model, const RuleTrial& trial, const Disclosure& disclosure) {
    const MeanLevels levels(model, disclosure.rules_and_pools(model.shape));
    RuleColumns columns{.headings = {"mean", "sd", "rows", "coverage"},
                        .cells_of = [&, levels](AnswerId answer) {
                            return number_cells(model, trial, disclosure, levels, answer);
                        }};
    if (model.answers.has_formulas()) columns.headings = {"formula", "mean", "RMSE", "rows", "coverage"};
    add_trial_headings(columns, trial, std::vector<std::string>{"mean", "RMSE", "rows"});
    return columns;
}

std::string answer_of_pool(const Classifier& model, NodeId pool) {
    return "mostly " + printable(model.schema.target.values[majority(model.answers.counts(pool))]);
}

std::string colour_of_class(const Aim& aim, ClassId label) {
    if (!aim.positive) return palette::colour(label);
    return label == *aim.positive ? palette::heat(1) : colour_of_others();
}

std::string colour_of_others() {
    return palette::heat(0.5);
}

}  // namespace id3
