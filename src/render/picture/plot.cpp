#include "render/picture/plot.hpp"

#include <algorithm>
#include <map>

#include "render/picture/axis.hpp"
#include "render/picture/palette.hpp"
#include "render/picture/svg_canvas.hpp"
#include "render/words/linear_wording.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

constexpr Size area{560, 360};
constexpr int top_margin = 68;
constexpr int right_margin = 40;
constexpr int bottom_margin = 60;
constexpr int most_ticks = 8;
constexpr std::size_t longest_name = 30;
constexpr std::size_t curve_pieces = 280;

// With more rows than this, a dot stands for all the rows in a square, so that the file stays small.
constexpr std::size_t most_single_dots = 2000;
constexpr int square_size = 8;
constexpr int shades = 5;

constexpr TextStyle title_style{{15, true}, palette::ink, "start"};
constexpr TextStyle caption_style{{12}, palette::faint_ink, "start"};
constexpr TextStyle name_style{{13}, palette::ink};
constexpr Font tick_font{11};

// A missing x or y leaves the point out.
struct Series {
    std::vector<double> x{};
    std::vector<double> y{};
};

struct Scene {
    std::string title{};
    std::string x_name{};
    std::string y_name{};
    Series dots{};
    Series line{};
    Axis::Scale x_scale = Axis::Scale::numbers;
};

std::string name_on_plot(std::string_view name) {
    const std::string whole = printable(name);
    const std::string_view start = leading_columns(whole, longest_name);
    return std::string(start) + (start.size() < whole.size() ? "…" : "");
}

Extent extent_of(std::span<const double> numbers, Extent extent = {}) {
    for (const double number : numbers) extent.include(number);
    return extent;
}

Scene curve_scene(const Schema& schema, const Predictor& predictor, const Cells& cells) {
    const Curve& curve = predictor.curves.front();
    const Buffer<double>& x = cells.columns[curve.column].numbers;
    const Buffer<double>& y = cells.target.numbers;
    Scene scene{.x_name = name_on_plot(schema.columns[curve.column].name),
                .y_name = name_on_plot(schema.target.name),
                .dots = {{x.begin(), x.end()}, {y.begin(), y.end()}}};
    scene.title = fmt::format("{} against {}", scene.y_name, scene.x_name);
    if (schema.columns[curve.column].date) scene.x_scale = Axis::Scale::dates;
    const Extent extent = extent_of(x);
    const std::size_t pieces = curve.coefficients.size() == 1 ? 1 : curve_pieces;
    for (std::size_t i = 0; i <= pieces; ++i) {
        const double along = static_cast<double>(i) / static_cast<double>(pieces);
        scene.line.x.push_back(std::lerp(extent.least, extent.most, along));
        scene.line.y.push_back(predictor.base + curve.at(scene.line.x.back()));
    }
    return scene;
}

// The line is where a perfect model would put every dot.
Scene agreement_scene(const Schema& schema, const Predictor& predictor, const Cells& cells) {
    const std::string target = name_on_plot(schema.target.name);
    Scene scene{target + ": predicted against actual", "actual " + target, "predicted " + target};
    scene.dots.x.assign(cells.target.numbers.begin(), cells.target.numbers.end());
    for (std::size_t row = 0; row < cells.rows; ++row) scene.dots.y.push_back(predictor.estimate(cells, row));
    const Extent extent = extent_of(scene.dots.x, extent_of(scene.dots.y));
    scene.line = {{extent.least, extent.most}, {extent.least, extent.most}};
    return scene;
}

int widest_label(std::span<const Tick> ticks) {
    int width = 0;
    for (const Tick& tick : ticks) width = std::max(width, text_width(tick.label, tick_font));
    return width;
}

class PlotWriter {
public:
    PlotWriter(Output& out, const Scene& scene)
        : out_(out),
          scene_(scene),
          x_axis_(extent_of(scene.dots.x, extent_of(scene.line.x)), scene.x_scale),
          y_axis_(extent_of(scene.dots.y, extent_of(scene.line.y))),
          left_(48 + widest_label(y_axis_.ticks(most_ticks))) {}

    void write(std::string caption) {
        const bool is_crowded = scene_.dots.x.size() > most_single_dots;
        if (is_crowded) caption += "; a darker dot stands for more rows";
        const int width = std::max(area.width, text_width(scene_.title, title_style.font));
        begin_svg(out_, {left_ + width + right_margin, bottom + bottom_margin}, scene_.title);
        write_svg_text(out_, {left_, 30}, scene_.title, title_style);
        write_svg_text(out_, {left_, 50}, caption, caption_style);
        write_axes();
        is_crowded ? write_shaded_dots() : write_single_dots();
        write_line();
        end_svg(out_);
    }

private:
    static constexpr int bottom = top_margin + area.height;

    struct Pixel {
        double x;
        double y;
    };

    [[nodiscard]] Pixel pixel_at(double x_share, double y_share) const {
        return {left_ + x_share * area.width, bottom - y_share * area.height};
    }

    template <typename Use>
    void for_each_pixel(const Series& series, const Use& use) const {
        for (std::size_t i = 0; i < series.x.size(); ++i) {
            if (std::isfinite(series.x[i]) && std::isfinite(series.y[i]))
                use(pixel_at(x_axis_.share(series.x[i]), y_axis_.share(series.y[i])));
        }
    }

    void write_axes() {
        std::string grid;
        const int labels_that_fit = area.width / (widest_label(x_axis_.ticks(most_ticks)) + 16);
        for (const Tick& tick : x_axis_.ticks(std::min(most_ticks, labels_that_fit))) {
            const auto x = static_cast<int>(std::lround(pixel_at(tick.share, 0).x));
            grid += fmt::format("M{} {}v{}", x, top_margin, area.height);
            write_svg_text(out_, {x, bottom + 18}, tick.label, {tick_font, palette::faint_ink});
        }
        for (const Tick& tick : y_axis_.ticks(most_ticks)) {
            const auto y = static_cast<int>(std::lround(pixel_at(0, tick.share).y));
            grid += fmt::format("M{} {}h{}", left_, y, area.width);
            write_svg_text(out_, {left_ - 8, y + 4}, tick.label, {tick_font, palette::faint_ink, "end"});
        }
        out_.print("<path d=\"{}\" stroke=\"{}\" stroke-width=\"0.6\"/>\n", grid, palette::faint_line);
        out_.print("<path d=\"M{} {}v{}h{}\" fill=\"none\" stroke=\"{}\"/>\n", left_, top_margin, area.height,
                   area.width, palette::line);
        write_svg_text(out_, {left_ + area.width / 2, bottom + 42}, scene_.x_name, name_style);
        out_.write("<g transform=\"rotate(-90)\">\n");
        write_svg_text(out_, {-(top_margin + area.height / 2), 26}, scene_.y_name, name_style);
        out_.write("</g>\n");
    }

    void write_dots(std::span<const Pixel> dots, double opacity) {
        out_.print("<g fill=\"{}\" fill-opacity=\"{:.2f}\">\n", palette::colour(0), opacity);
        for (const Pixel& dot : dots)
            out_.print("<circle cx=\"{:.4g}\" cy=\"{:.4g}\" r=\"3.5\"/>\n", dot.x, dot.y);
        out_.write("</g>\n");
    }

    void write_single_dots() {
        std::vector<Pixel> dots;
        for_each_pixel(scene_.dots, [&](Pixel dot) { dots.push_back(dot); });
        write_dots(dots, 0.55);
    }

    // Unlike a sample of the rows, this keeps every outlier.
    void write_shaded_dots() {
        std::map<std::pair<long, long>, double> rows_in_square;
        double most = 2;
        for_each_pixel(scene_.dots, [&](Pixel dot) {
            most = std::max(
                most, ++rows_in_square[{std::lround(dot.x / square_size), std::lround(dot.y / square_size)}]);
        });
        std::map<long, std::vector<Pixel>> by_shade;
        for (const auto& [square, rows] : rows_in_square) {
            by_shade[1 + std::lround((shades - 1) * std::log(rows) / std::log(most))].push_back(
                {static_cast<double>(square.first * square_size),
                 static_cast<double>(square.second * square_size)});
        }
        for (const auto& [shade, dots] : by_shade) write_dots(dots, static_cast<double>(shade) / shades);
    }

    void write_line() {
        out_.print(R"(<polyline fill="none" stroke="{}" stroke-width="2.5" stroke-linejoin="round" points=")",
                   palette::colour(1));
        for_each_pixel(scene_.line, [&](Pixel point) { out_.print("{:.1f},{:.1f} ", point.x, point.y); });
        out_.write("\"/>\n");
    }

    Output& out_;
    const Scene& scene_;
    Axis x_axis_;
    Axis y_axis_;
    int left_;
};

}  // namespace

void write_plot(Output& out, const Schema& schema, const Equation& equation, const Cells& cells) {
    const Predictor predictor(equation);
    const Scene scene = predictor.curves.size() == 1 && predictor.offsets.empty()
                            ? curve_scene(schema, predictor, cells)
                            : agreement_scene(schema, predictor, cells);
    PlotWriter(out, scene)
        .write(fmt::format("{}, R² {}, RMSE {}", count_of(equation.rows, "row"), shown_r2(equation.r2),
                           shown_amount(equation.rmse)));
}

}  // namespace id3
