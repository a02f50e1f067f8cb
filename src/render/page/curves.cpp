#include "render/page/curves.hpp"

#include "render/report/tuning.hpp"
#include "render/words/aim_wording.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

// Nearer points could not be told apart, and there may be one for each of thousands of rules.
constexpr double least_step_on_curve = 0.004;

enum class Along { all_rows, other_rows };

// Rows of one probability have no order, and so make one straight stretch.
std::vector<Chart::Point> running_shares(const ClassMetrics& metrics, Along along) {
    const std::vector<Gain> gains = metrics.ranking.value().gains();
    const double rate = share_of(metrics.classes[metrics.positive.value()].actual, metrics.all);
    std::vector<Chart::Point> points{{0, 0}};
    for (std::size_t i = 0; i + 1 < gains.size(); ++i) {
        if (gains[i].group.probability == gains[i + 1].group.probability) continue;
        const double found = gains[i].positives.value();
        const double x =
            along == Along::all_rows ? gains[i].rows : (gains[i].rows - rate * found) / (1 - rate);
        if (x - points.back().x + found - points.back().y >= least_step_on_curve)
            points.push_back({x, found});
    }
    points.push_back({1, 1});
    return points;
}

std::vector<Chart::Line> ranking_lines(const Measurement& measurement,
                                       const std::optional<Measurement>& training, Along along) {
    std::vector<Chart::Line> lines{{"guessing", Chart::Stroke::guide, {{0, 0}, {1, 1}}}};
    if (training && training->classes().auc())
        lines.push_back({"training", Chart::Stroke::second, running_shares(training->classes(), along)});
    lines.push_back({std::string(measurement.adjective()), Chart::Stroke::main,
                     running_shares(measurement.classes(), along)});
    return lines;
}

}  // namespace

doc::Document ranking_curves(const Classifier& model, const Measurement& measurement) {
    const auto auc = measurement.classes().auc();
    if (!auc) return {};
    const auto training = measurement.rows == Measurement::Rows::training
                              ? std::nullopt
                              : std::optional(training_measurement(model));
    const std::string positive = shown_positive(model);
    const Chart::Dimension found{"found, of all " + name_on_chart(positive), Axis::Scale::shares};
    return {
        Chart{.title = "Gains",
              .caption = fmt::format(
                  "How much of all {} you find, by acting on the rows from the highest rate down.", positive),
              .x = {"rows acted on", Axis::Scale::shares},
              .y = found,
              .lines = ranking_lines(measurement, training, Along::all_rows)},
        Chart{.title = "ROC curve",
              .caption =
                  measurement.rows == Measurement::Rows::folds
                      ? fmt::format("The folds are drawn together. Within each, the area under the curve "
                                    "(AUC) is {}.",
                                    shown_score(*auc))
                      : fmt::format("The area under the {} curve (AUC) is {}.", measurement.adjective(),
                                    shown_score(*auc)),
              .x = {"false alarms, of all other rows", Axis::Scale::shares},
              .y = found,
              .lines = ranking_lines(measurement, training, Along::other_rows)}};
}

Chart size_curve(const SizeTable& table) {
    constexpr std::size_t most_on_an_even_axis = 24;
    const bool is_even = table.sizes.back().rules <= most_on_an_even_axis;
    const std::string title(title_of_figure(table));
    Chart chart{
        .title = title + " against size",
        .caption =
            fmt::format("The ring marks the model that was chosen. These {} chose it, so they flatter it.",
                        table.folds == 1 ? "rows" : "folds"),
        .x = {"rules", is_even ? Axis::Scale::whole : Axis::Scale::doublings},
        .y = {title, table.figure == Loss::Figure::accuracy ? Axis::Scale::shares : Axis::Scale::numbers},
        .lines = {{"training", Chart::Stroke::second},
                  {table.folds == 1 ? "held out" : "cross-validated", Chart::Stroke::main}}};
    for (const SizeTrial& size : table.sizes) {
        const double x = is_even ? static_cast<double>(size.rules) : std::log2(size.rules);
        chart.lines[0].points.push_back({x, size.training});
        chart.lines[1].points.push_back({x, size.validated});
        if (size.chosen) chart.rings.push_back({x, size.validated});
    }
    return chart;
}

Chart degree_curve(std::span<const DegreeTrial> degrees) {
    Chart chart{.title = "Error against degree",
                .caption = "The ring marks this model.",
                .x = {"degree", Axis::Scale::whole},
                .y = {"RMSE"},
                .lines = {{"training", Chart::Stroke::second},
                          {degrees.back().test ? "test" : "cross-validated", Chart::Stroke::main}}};
    for (const DegreeTrial& trial : degrees) {
        const auto x = static_cast<double>(trial.degree);
        chart.lines[0].points.push_back({x, trial.training_rmse});
        chart.lines[1].points.push_back(
            {x, (trial.test ? trial.test : trial.cross_validation).value().model().rmse});
    }
    chart.rings = {chart.lines[1].points.back()};
    return chart;
}

}  // namespace id3
