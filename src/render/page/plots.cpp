#include "render/page/plots.hpp"

#include "evaluate/importance.hpp"
#include "render/model/number_rules.hpp"
#include "render/model/rules.hpp"
#include "render/page/curves.hpp"
#include "render/picture/plot.hpp"
#include "render/report/class_report.hpp"
#include "render/report/rule_report.hpp"
#include "render/words/number_wording.hpp"
#include "render/words/wording.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

constexpr std::size_t most_columns_ranked = 12;

struct Ranked {
    ColumnId column = 0;
    double amount = 0;
};

// Bars against the largest amount. Nothing if there are none.
doc::Document column_bars(const Schema& schema, std::vector<Ranked> ranked, doc::Table table,
                          std::string (*words)(double)) {
    std::erase_if(ranked, [](const Ranked& each) { return !std::isfinite(each.amount) || each.amount <= 0; });
    if (ranked.empty()) return {};
    std::ranges::stable_sort(ranked, std::greater{}, &Ranked::amount);
    if (ranked.size() > most_columns_ranked) {
        table.note += fmt::format("{}These are the first {} of {}.", table.note.empty() ? "" : " ",
                                  most_columns_ranked, with_commas(ranked.size()));
        ranked.resize(most_columns_ranked);
    }
    table.alignments = "lr";
    table.look = doc::Look::bars;
    for (const auto& [column, amount] : ranked)
        table.add({shown(schema.columns[column]), {words(amount), amount, amount / ranked.front().amount}});
    return {std::move(table)};
}

template <typename Model>
doc::Document columns_that_matter(const Model& model) {
    std::vector<Ranked> ranked;
    for (const auto& [column, share] : importances(model.shape, model.answers))
        ranked.push_back({column, share});
    return column_bars(model.schema, std::move(ranked),
                       {fmt::format("Each column's share of {}", name_of_gain(model)), {"column", "share"}},
                       short_percent);
}

doc::Document columns_that_matter(const LinearModel& model) {
    constexpr int steps = 100;
    std::vector<Ranked> ranked;
    for (const Curve& curve : model.predictor.curves) {
        const auto [least, most] = model.equation.design.encodings[curve.column].extent;
        Extent added;
        for (int step = 0; step <= steps; ++step)
            added.include(curve.at(std::lerp(least, most, static_cast<double>(step) / steps)));
        ranked.push_back({curve.column, added.most - added.least});
    }
    for (const Offsets& offsets : model.predictor.offsets) {
        Extent added{0, 0};
        for (const double offset : offsets.by_value) added.include(offset);
        ranked.push_back({offsets.column, added.most - added.least});
    }
    return column_bars(model.schema, std::move(ranked),
                       {.caption = "How far each column moves the estimate",
                        .headings = {"column", shown(model.schema.target.name)},
                        .note = "Over its training values, with all other columns held still."},
                       shown_error);
}

doc::Document plots_of_measurement(const Classifier& model, const Measurement& measurement,
                                   const Disclosure& /*disclosure*/) {
    const ClassMetrics& metrics = measurement.classes();
    doc::Document plots = ranking_curves(model, measurement);
    doc::Table confusion = confusion_table(metrics);
    if (confusion.caption.empty()) confusion.caption = "Confusion matrix";
    confusion.note = fmt::format("Of {}.", measurement.described());
    doc::Table scores = class_score_table(metrics);
    scores.caption = "Each class";
    scores.note =
        "Precision is the share of its answers that are right, and recall the share of its rows that are "
        "found.";
    doc::append(plots, {std::move(confusion), std::move(scores)});
    return plots;
}

// The range of each folded rule's answers.
std::vector<Extent> folded_answers(const RegressionTree& model, const Disclosure& disclosure) {
    std::vector<Extent> answers;
    for (const NodeId leaf : model.shape.leaves()) {
        if (!disclosure.shows_figures(leaf)) answers.push_back(model.answers[leaf].formula.bounds);
    }
    return answers;
}

std::vector<Extent> folded_answers(const LinearModel& /*model*/, const Disclosure& /*disclosure*/) {
    return {};
}

template <typename NumberModel>
doc::Document plots_of_measurement(const NumberModel& model, const Measurement& measurement,
                                   const Disclosure& disclosure) {
    const std::optional<Scatter>& scatter = measurement.errors().all.scatter();
    if (!scatter) return {};
    std::vector<Chart::Point> dots;
    const std::vector<Extent> folded = folded_answers(model, disclosure);
    const std::vector<Scatter::Square> squares = scatter->squares();
    const double reach = scatter->side() / 2;
    for (const Scatter::Square& square : squares) {
        const auto is_in_square = [&](const Extent& answer) {
            return answer.least <= square.estimate + reach && answer.most >= square.estimate - reach;
        };
        if (square.rows >= Disclosure::least_rows || std::ranges::none_of(folded, is_in_square))
            dots.push_back({square.actual, square.estimate, square.rows});
    }
    if (dots.empty()) return {};
    const bool is_whole = dots.size() == squares.size();
    Chart chart = agreement_chart(model.schema, std::move(dots));
    chart.title = "Predicted against actual";
    chart.caption = fmt::format(
        "Of {}, gathered in squares: a stronger dot stands for more. The line is where a perfect model would "
        "put them.",
        measurement.described());
    if (!is_whole)
        chart.caption += fmt::format(" A dot of under {} rows at a folded rule's answer is left out.",
                                     Disclosure::least_rows);
    chart.are_dots_binned = true;
    return {std::move(chart)};
}

// The figures behind the gains curve, where the rules' own table does not have them all.
doc::Document gains_in_figures(const TrainedModel& model, const Measurement& measurement,
                               const Disclosure& disclosure) {
    const auto* metrics = std::get_if<ClassMetrics>(&measurement.metrics);
    if (metrics == nullptr || !metrics->ranking || measurement.rows == Measurement::Rows::training) return {};
    const Classifier classifier = model.classifier();
    const bool may_name_rules =
        measurement.rows != Measurement::Rows::folds && disclosure.folded_rules() == 0;
    doc::Table gains = gains_table(may_name_rules ? &classifier : nullptr, *metrics);
    gains.note = fmt::format("Of {}.", measurement.described());
    gains.look = doc::Look::folded;
    return {std::move(gains)};
}

}  // namespace

doc::Document plots_of(const TrainedModel& model, const Findings& findings, const Disclosure& disclosure) {
    doc::Document plots;
    model.visit([&](const auto& kind) {
        if (!findings.measurements.empty())
            plots = plots_of_measurement(kind, findings.measurements.front(), disclosure);
        doc::append(plots, columns_that_matter(kind));
    });
    if (findings.sizes.sizes.size() > 1) plots.emplace_back(size_curve(findings.sizes));
    if (findings.degrees.size() > 1) plots.emplace_back(degree_curve(findings.degrees));
    if (!findings.measurements.empty())
        doc::append(plots, gains_in_figures(model, findings.measurements.front(), disclosure));
    return plots;
}

}  // namespace id3
