#include "render/picture/chart.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "render/picture/canvas.hpp"
#include "render/picture/palette.hpp"
#include "render/words/answer_wording.hpp"
#include "text/date.hpp"
#include "text/escapes.hpp"
#include "text/phrase.hpp"
#include "text/wide_numbers.hpp"

namespace id3 {
namespace {

constexpr WideFloat spare_share = 0.04;

// 1, 2 or 5 times a power of ten.
WideFloat round_step_from(WideFloat least) {
    const WideFloat power = std::pow(WideFloat{10}, std::floor(std::log10(least)));
    for (const WideFloat multiple : {1, 2, 5}) {
        if (multiple * power >= least) return multiple * power;
    }
    return 10 * power;
}

std::string tick_label(double number, Axis::Scale scale, int digits) {
    if (scale == Axis::Scale::dates) return format_moment(number);
    if (scale == Axis::Scale::shares) return significant(100 * number, digits) + "%";
    return significant(scale == Axis::Scale::doublings ? std::exp2(number) : number, digits);
}

struct ChartFrame {
    Size area;
    int top_margin;
    int right_margin;
    int most_ticks;
    double dot_radius;
};

constexpr ChartFrame file_frame{{560, 360}, 68, 40, 8, 3.5};
constexpr ChartFrame inline_frame{{330, 250}, 26, 20, 6, 2.8};
constexpr int room_below_axis = 52;
constexpr std::size_t longest_chart_name = 30;

// With more rows than this, a dot stands for all the rows in a square, so that the file stays small.
constexpr std::size_t most_single_dots = 2000;
constexpr int square_size = 8;
constexpr int shades = 5;

constexpr TextStyle title_style{{15, true}, palette::ink, "start"};
constexpr TextStyle caption_style{{12}, palette::faint_ink, "start"};
constexpr TextStyle name_style{{13}, palette::ink};
constexpr Font tick_font{12};

Axis axis_along(const Chart& chart, double Chart::Point::*coordinate, Axis::Scale scale) {
    Extent extent;
    for (const Chart::Point& dot : chart.dots) extent.include(dot.*coordinate);
    for (const Chart::Line& line : chart.lines) {
        for (const Chart::Point& point : line.points) extent.include(point.*coordinate);
    }
    return Axis(extent, scale);
}

int widest_label(std::span<const Tick> ticks) {
    int width = 0;
    for (const Tick& tick : ticks) width = std::max(width, text_width(tick.label, tick_font));
    return width;
}

// A page recolours these by their class.
std::string attributes_of(Chart::Stroke stroke) {
    if (stroke == Chart::Stroke::guide)
        return fmt::format(R"(class="guide" stroke="{}" stroke-width="1.5" stroke-dasharray="5 4")",
                           palette::line);
    const bool is_main = stroke == Chart::Stroke::main;
    return fmt::format(R"(class="{}" stroke="{}" stroke-width="2.5")", is_main ? "main" : "second",
                       palette::colour(is_main ? 0 : 1));
}

class ChartWriter {
public:
    ChartWriter(Output& out, const Chart& chart, const ChartFrame& frame)
        : out_(out),
          chart_(chart),
          frame_(frame),
          x_axis_(axis_along(chart, &Chart::Point::x, chart.x.scale)),
          y_axis_(axis_along(chart, &Chart::Point::y, chart.y.scale)),
          left_(36 + widest_label(y_axis_.ticks(frame.most_ticks))),
          bottom_(frame.top_margin + frame.area.height) {}

    [[nodiscard]] int left() const { return left_; }
    [[nodiscard]] bool is_crowded() const {
        return !chart_.are_dots_binned && chart_.dots.size() > most_single_dots;
    }
    [[nodiscard]] Size size() const {
        return {left_ + frame_.area.width + frame_.right_margin, bottom_ + room_below_axis};
    }

    void write() {
        write_axes();
        write_legend();
        std::vector<Pixel> dots = pixels_of(chart_.dots);
        if (is_crowded()) dots = gathered_in_squares(dots);
        is_crowded() || chart_.are_dots_binned ? write_shaded_dots(dots) : write_dots(dots, 0.55);
        for (const Chart::Line& line : chart_.lines) {
            out_.print(R"(<polyline fill="none" {} stroke-linejoin="round" points=")",
                       attributes_of(line.stroke));
            for (const Pixel& point : pixels_of(line.points)) out_.print("{:.1f},{:.1f} ", point.x, point.y);
            out_.write("\"/>\n");
        }
        for (const Pixel& ring : pixels_of(chart_.rings))
            out_.print("<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"6\" fill=\"none\" {}/>\n", ring.x, ring.y,
                       attributes_of(Chart::Stroke::main));
    }

private:
    struct Pixel {
        double x;
        double y;
        std::size_t rows = 1;
    };

    [[nodiscard]] Pixel pixel_at(double x_share, double y_share, std::size_t rows = 1) const {
        return {left_ + x_share * frame_.area.width, bottom_ - y_share * frame_.area.height, rows};
    }

    [[nodiscard]] std::vector<Pixel> pixels_of(std::span<const Chart::Point> points) const {
        std::vector<Pixel> pixels;
        for (const auto& [x, y, rows] : points) {
            if (std::isfinite(x) && std::isfinite(y))
                pixels.push_back(pixel_at(x_axis_.share(x), y_axis_.share(y), rows));
        }
        return pixels;
    }

    void write_axes() {
        const Size area = frame_.area;
        std::string grid;
        const int labels_that_fit = area.width / (widest_label(x_axis_.ticks(frame_.most_ticks)) + 12);
        for (const Tick& tick : x_axis_.ticks(std::clamp(labels_that_fit, 1, frame_.most_ticks))) {
            const auto x = static_cast<int>(std::lround(pixel_at(tick.share, 0).x));
            grid += fmt::format("M{} {}v{}", x, frame_.top_margin, area.height);
            write_svg_text(out_, {x, bottom_ + 18}, tick.label, {tick_font, palette::faint_ink});
        }
        for (const Tick& tick : y_axis_.ticks(frame_.most_ticks)) {
            const auto y = static_cast<int>(std::lround(pixel_at(0, tick.share).y));
            grid += fmt::format("M{} {}h{}", left_, y, area.width);
            write_svg_text(out_, {left_ - 8, y + 4}, tick.label, {tick_font, palette::faint_ink, "end"});
        }
        out_.print("<path class=\"grid\" d=\"{}\" stroke=\"{}\" stroke-width=\"0.6\"/>\n", grid,
                   palette::faint_line);
        out_.print("<path d=\"M{} {}v{}h{}\" fill=\"none\" stroke=\"{}\"/>\n", left_, frame_.top_margin,
                   area.height, area.width, palette::line);
        write_svg_text(out_, {left_ + area.width / 2, bottom_ + 40}, chart_.x.name, name_style);
        out_.write("<g transform=\"rotate(-90)\">\n");
        write_svg_text(out_, {-(frame_.top_margin + area.height / 2), 18}, chart_.y.name, name_style);
        out_.write("</g>\n");
    }

    void write_legend() {
        Point next{left_, frame_.top_margin - 10};
        for (const Chart::Line& line : chart_.lines) {
            if (line.name.empty()) continue;
            out_.print("<path d=\"M{} {}h14\" {}/>\n", next.x, next.y - 4, attributes_of(line.stroke));
            write_svg_text(out_, {next.x + 19, next.y}, line.name, caption_style);
            next.x += 28 + text_width(line.name, caption_style.font);
        }
    }

    void write_dots(std::span<const Pixel> dots, double opacity) {
        if (dots.empty()) return;
        out_.print("<g class=\"dots\" fill=\"{}\" fill-opacity=\"{:.2f}\">\n", palette::colour(0), opacity);
        for (const Pixel& dot : dots)
            out_.print("<circle cx=\"{:.4g}\" cy=\"{:.4g}\" r=\"{}\"/>\n", dot.x, dot.y, frame_.dot_radius);
        out_.write("</g>\n");
    }

    // Unlike a sample of the rows, this keeps every outlier.
    static std::vector<Pixel> gathered_in_squares(std::span<const Pixel> dots) {
        std::map<std::pair<long, long>, std::size_t> rows_in_square;
        for (const Pixel& dot : dots)
            ++rows_in_square[{std::lround(dot.x / square_size), std::lround(dot.y / square_size)}];
        std::vector<Pixel> squares;
        squares.reserve(rows_in_square.size());
        for (const auto& [square, rows] : rows_in_square) {
            squares.push_back({static_cast<double>(square.first * square_size),
                               static_cast<double>(square.second * square_size), rows});
        }
        return squares;
    }

    void write_shaded_dots(std::span<const Pixel> dots) {
        std::size_t most = 2;
        for (const Pixel& dot : dots) most = std::max(most, dot.rows);
        std::map<long, std::vector<Pixel>> by_shade;
        for (const Pixel& dot : dots)
            by_shade[std::lround((shades - 1) * std::log(dot.rows) / std::log(most))].push_back(dot);
        for (const auto& [shade, alike] : by_shade)
            write_dots(alike, std::lerp(0.3, 1.0, static_cast<double>(shade) / (shades - 1)));
    }

    Output& out_;
    const Chart& chart_;
    ChartFrame frame_;
    Axis x_axis_;
    Axis y_axis_;
    int left_;
    int bottom_;
};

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

// Writes the chart as a complete SVG file.
void write_chart(Output& out, const Chart& chart) {
    ChartWriter writer(out, chart, file_frame);
    Size size = writer.size();
    size.width += std::max(0, text_width(chart.title, title_style.font) - file_frame.area.width);
    begin_svg(out, size, chart.title);
    write_svg_text(out, {writer.left(), 30}, chart.title, title_style);
    write_svg_text(out, {writer.left(), 50},
                   chart.caption + (writer.is_crowded() ? "; a darker dot stands for more rows" : ""),
                   caption_style);
    writer.write();
    end_svg(out);
}

}  // namespace

Axis::Axis(Extent extent, Scale scale) : start_(extent.least), length_(extent.most - start_), scale_(scale) {
    const WideFloat room = length_ > 0 ? spare_share * length_ : std::max(WideFloat{1}, std::abs(start_));
    start_ -= room;
    length_ += 2 * room;
}

double Axis::share(double number) const {
    return static_cast<double>((number - start_) / length_);
}

std::vector<Tick> Axis::ticks(int most) const {
    const bool is_whole = scale_ == Scale::whole || scale_ == Scale::doublings;
    const WideFloat step = round_step_from(std::max(length_ / most, is_whole ? WideFloat{1} : 0));
    const WideFloat first = std::ceil(start_ / step);
    // Enough to tell neighbours apart, and to write millions out.
    const int digits = std::max(8, static_cast<int>(std::log10(std::abs(first) + most)) + 2);
    std::vector<Tick> ticks;
    for (int i = 0; i <= most; ++i) {
        const auto number = static_cast<double>((first + i) * step);
        const double place = share(number);
        if (place >= 0 && place <= 1 && (ticks.empty() || place > ticks.back().share))
            ticks.push_back({place, tick_label(number, scale_, digits)});
    }
    return ticks;
}

void write_inline_chart(Output& out, const Chart& chart) {
    ChartWriter writer(out, chart, inline_frame);
    out.print("<svg viewBox=\"0 0 {} {}\" role=\"img\" aria-label=\"{}\">\n", writer.size().width,
              writer.size().height, xml_escaped(chart.title));
    writer.write();
    end_svg(out);
}

std::string name_on_chart(std::string_view name) {
    return cut_short(name, longest_chart_name);
}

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
