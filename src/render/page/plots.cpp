// The plots and tables of figures that suit a model.
#include "render/page/sections.hpp"

#include "evaluate/class_metrics.hpp"
#include "learn/importance.hpp"
#include "render/picture/chart.hpp"
#include "render/report/learning_report.hpp"
#include "render/report/metrics_report.hpp"
#include "render/rules/rules_text.hpp"
#include "render/words/answer_wording.hpp"
#include "render/words/wording.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

// Nearer points could not be told apart, and there may be one for each of thousands of rules.
constexpr double least_step_on_curve = 0.004;

enum class Along { all_rows, other_rows };

std::vector<Chart::Point> running_shares(const Metrics& metrics, Along along) {
    const auto positives =
        std::ranges::find(metrics.per_class, metrics.positive.value(), &Metrics::Class::name);
    const double rate = share_of({positives->rows, positives->weight}, {metrics.rows, metrics.weight});
    std::vector<Chart::Point> points{{0, 0}};
    for (const Metrics::Step& step : std::span(metrics.curve).first(metrics.curve.size() - 1)) {
        const double found = step.positives_so_far.value();
        const double x =
            along == Along::all_rows ? step.rows_so_far : (step.rows_so_far - rate * found) / (1 - rate);
        if (x - points.back().x + found - points.back().y >= least_step_on_curve)
            points.push_back({x, found});
    }
    points.push_back({1, 1});
    return points;
}

std::vector<Chart::Line> ranking_lines(const Measurement& measurement, const Metrics& training, Along along) {
    std::vector<Chart::Line> lines{{"guessing", Chart::Stroke::guide, {{0, 0}, {1, 1}}}};
    if (measurement.rows != Measurement::Rows::training && training.auc)
        lines.push_back({"training", Chart::Stroke::second, running_shares(training, along)});
    lines.push_back({std::string(measurement.adjective()), Chart::Stroke::main,
                     running_shares(measurement.metrics, along)});
    return lines;
}

// The gains and ROC curves. They need a positive class, and rows both with and without it.
doc::Document ranking_curves(const RuleSet& model, const Measurement& measurement) {
    if (!measurement.metrics.auc) return {};
    const std::string auc = shown_score(*measurement.metrics.auc);
    const Metrics training = training_metrics(model);
    const std::string positive = shown_positive(model);
    const Chart::Dimension found{"found, of all " + name_on_chart(positive), Axis::Scale::shares};
    return {
        Chart{.title = "Gains",
              .caption = fmt::format(
                  "How much of all {} you find, by acting on the rows from the highest rate down.", positive),
              .x = {"rows acted on", Axis::Scale::shares},
              .y = found,
              .lines = ranking_lines(measurement, training, Along::all_rows)},
        Chart{
            .title = "ROC curve",
            .caption =
                measurement.rows == Measurement::Rows::folds
                    ? fmt::format(
                          "The folds are drawn together. Within each, the area under the curve (AUC) is {}.",
                          auc)
                    : fmt::format("The area under the {} curve (AUC) is {}.", measurement.adjective(), auc),
            .x = {"false alarms, of all other rows", Axis::Scale::shares},
            .y = found,
            .lines = ranking_lines(measurement, training, Along::other_rows)}};
}

Chart size_curve(const Tuning& tuning, std::size_t folds) {
    constexpr std::size_t most_on_an_even_axis = 24;
    const bool is_even = tuning.sizes.back().rules <= most_on_an_even_axis;
    const std::string title(title_of(tuning.figure));
    Chart chart{
        .title = title + " against size",
        .caption =
            fmt::format("The ring marks the model that was chosen. These {} chose it, so they flatter it.",
                        folds == 1 ? "rows" : "folds"),
        .x = {"rules", is_even ? Axis::Scale::whole : Axis::Scale::doublings},
        .y = {title, tuning.figure == Tuning::Figure::accuracy ? Axis::Scale::shares : Axis::Scale::numbers},
        .lines = {{"training", Chart::Stroke::second},
                  {folds == 1 ? "held out" : "cross-validated", Chart::Stroke::main}}};
    for (const Tuning::Size& size : tuning.sizes) {
        const double x = is_even ? static_cast<double>(size.rules) : std::log2(size.rules);
        chart.lines[0].points.push_back({x, size.training});
        chart.lines[1].points.push_back({x, size.validated});
        if (size.chosen) chart.rings.push_back({x, size.validated});
    }
    return chart;
}

Chart degree_curve(std::span<const Tuning::Degree> degrees) {
    Chart chart{.title = "Error against degree",
                .caption = "The ring marks this model.",
                .x = {"degree", Axis::Scale::whole},
                .y = {"RMSE"},
                .lines = {{"training", Chart::Stroke::second},
                          {degrees.back().test_rmse ? "test" : "cross-validated", Chart::Stroke::main}}};
    for (const Tuning::Degree& trial : degrees) {
        const auto x = static_cast<double>(trial.degree);
        chart.lines[0].points.push_back({x, trial.training_rmse});
        chart.lines[1].points.push_back({x, (trial.test_rmse ? trial.test_rmse : trial.cv_rmse).value()});
    }
    chart.rings = {chart.lines[1].points.back()};
    return chart;
}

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

doc::Document importance_bars(const RuleSet& model) {
    std::vector<Ranked> ranked;
    for (const auto& [column, share] : importances(model)) ranked.push_back({column, share});
    return column_bars(model.schema, std::move(ranked),
                       {fmt::format("Each column's share of {}", name_of_gain(model)), {"column", "share"}},
                       short_percent);
}

doc::Document effect_bars(const Schema& schema, const LinearAnswer& linear) {
    constexpr int steps = 100;
    std::vector<Ranked> ranked;
    for (const Curve& curve : linear.predictor.curves) {
        const auto [least, most] = linear.equation.design.encodings[curve.column].extent;
        Extent added;
        for (int step = 0; step <= steps; ++step)
            added.include(curve.at(std::lerp(least, most, static_cast<double>(step) / steps)));
        ranked.push_back({curve.column, added.most - added.least});
    }
    for (const Offsets& offsets : linear.predictor.offsets) {
        Extent added{0, 0};
        for (const double offset : offsets.by_value) added.include(offset);
        ranked.push_back({offsets.column, added.most - added.least});
    }
    return column_bars(schema, std::move(ranked),
                       {.caption = "How far each column moves the estimate",
                        .headings = {"column", shown(schema.target.name)},
                        .note = "Over its training values, with all other columns held still."},
                       shown_error);
}

doc::Document class_plots(const RuleSet& model, const Measurement& measurement) {
    const Metrics& metrics = measurement.metrics;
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
std::vector<Extent> folded_answers(const RuleSet& model, const Disclosure& disclosure) {
    std::vector<Extent> answers;
    for (const NodeId leaf : model.shape.leaves()) {
        if (!disclosure.shows_figures(leaf)) answers.push_back(model.answers.formula(leaf).bounds);
    }
    return answers;
}

doc::Document scatter_plot(const RuleSet& model, const Measurement& measurement,
                           const Disclosure& disclosure) {
    const std::optional<Metrics::Scatter>& scatter = measurement.metrics.scatter;
    if (!scatter) return {};
    std::vector<Chart::Point> dots;
    const std::vector<Extent> folded = folded_answers(model, disclosure);

    const double reach = scatter->side / 2;
    for (const Metrics::Scatter::Square& square : scatter->squares) {
        const auto is_in_square = [&](const Extent& answer) {
            return answer.least <= square.estimate + reach && answer.most >= square.estimate - reach;
        };
        if (square.rows >= Disclosure::least_rows || std::ranges::none_of(folded, is_in_square))
            dots.push_back({square.actual, square.estimate, square.rows});
    }
    if (dots.empty()) return {};
    const bool is_whole = dots.size() == scatter->squares.size();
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
doc::Document gains_in_figures(const Measurement& measurement, const Disclosure& disclosure) {
    if (!measurement.metrics.positive || measurement.rows == Measurement::Rows::training) return {};
    doc::Table gains = gains_table(measurement.metrics, disclosure.folded_rules() == 0);
    gains.note =
        fmt::format("Of {}.{}{}", measurement.described(), gains.note.empty() ? "" : " ", gains.note);
    gains.look = doc::Look::folded;
    return {std::move(gains)};
}

}  // namespace

doc::Document plots_of(const RuleSet& model, const Results& results, const Disclosure& disclosure) {
    doc::Document plots;
    const std::vector<const Measurement*> measurements = results.measurements();
    if (!measurements.empty()) {
        const Measurement& first = *measurements.front();
        plots = model.has_classes() ? class_plots(model, first) : scatter_plot(model, first, disclosure);
    }
    doc::append(plots, model.linear ? effect_bars(model.schema, *model.linear) : importance_bars(model));
    if (const auto& learning = results.learning) {
        if (learning->tuning.sizes.size() > 1)
            plots.emplace_back(size_curve(learning->tuning, learning->tuning_folds));
        if (learning->tuning.degrees.size() > 1) plots.emplace_back(degree_curve(learning->tuning.degrees));
    }
    if (results.cross_validation)
        doc::append(plots, column_use_table(model.schema, results.cross_validation->metrics));
    if (!measurements.empty()) doc::append(plots, gains_in_figures(*measurements.front(), disclosure));
    return plots;
}

}  // namespace id3
