#include "render/picture/plot.hpp"

#include "render/words/linear_wording.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

constexpr std::size_t curve_pieces = 280;

Chart curve_chart(const Schema& schema, const Predictor& predictor, const Cells& cells) {
    const Curve& curve = predictor.curves.front();
    const ColumnInfo& column = schema.columns[curve.column];
    Chart chart{.x = {name_on_chart(column.name), column.date ? Axis::Scale::dates : Axis::Scale::numbers},
                .y = {name_on_chart(schema.target.name)}};
    chart.title = fmt::format("{} against {}", chart.y.name, chart.x.name);
    Extent extent;
    for (std::size_t row = 0; row < cells.rows; ++row) {
        chart.dots.push_back({cells.columns[curve.column].numbers[row], cells.target.numbers[row]});
        extent.include(chart.dots.back().x);
    }
    Chart::Line& line = chart.lines.emplace_back(Chart::Line{.stroke = Chart::Stroke::second});
    const std::size_t pieces = curve.coefficients.size() == 1 ? 1 : curve_pieces;
    for (std::size_t i = 0; i <= pieces; ++i) {
        const double x =
            std::lerp(extent.least, extent.most, static_cast<double>(i) / static_cast<double>(pieces));
        line.points.push_back({x, predictor.base + curve.at(x)});
    }
    return chart;
}

std::vector<Chart::Point> estimates_against_actuals(const Predictor& predictor, const Cells& cells) {
    std::vector<Chart::Point> dots(cells.rows);
    for (std::size_t row = 0; row < cells.rows; ++row)
        dots[row] = {cells.target.numbers[row], predictor.estimate(cells, row)};
    return dots;
}

}  // namespace

Chart agreement_chart(const Schema& schema, std::vector<Chart::Point> dots) {
    Extent extent;
    for (const Chart::Point& dot : dots) {
        extent.include(dot.x);
        extent.include(dot.y);
    }
    const std::string target = name_on_chart(schema.target.name);
    return {
        .title = target + ": predicted against actual",
        .x = {"actual " + target},
        .y = {"predicted " + target},
        .dots = std::move(dots),
        .lines = {{"", Chart::Stroke::second, {{extent.least, extent.least}, {extent.most, extent.most}}}}};
}

void write_plot(Output& out, const Schema& schema, const Equation& equation, const Cells& cells) {
    const Predictor predictor(equation);
    Chart chart = predictor.curves.size() == 1 && predictor.offsets.empty()
                      ? curve_chart(schema, predictor, cells)
                      : agreement_chart(schema, estimates_against_actuals(predictor, cells));
    chart.caption = fmt::format("{}, R² {}, RMSE {}", count_of(equation.rows, "row"), shown_r2(equation.r2),
                                shown_amount(equation.rmse));
    write_chart(out, chart);
}

}  // namespace id3
