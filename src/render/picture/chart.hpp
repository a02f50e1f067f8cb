// Dots and lines between two axes, as SVG.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/equation.hpp"
#include "table/dataset.hpp"
#include "text/output.hpp"
#include "text/wide_numbers.hpp"

namespace id3 {

struct Tick {
    double share = 0;
    std::string label;
};

class Axis {
public:
    enum class Scale {
        numbers,
        dates,
        shares,     // as percentages
        whole,      // no tick falls between two whole numbers
        doublings,  // the numbers are logarithms to base 2
    };

    explicit Axis(Extent extent, Scale scale = Scale::numbers);

    // From 0 at the start of the axis to 1 at its end.
    [[nodiscard]] double share(double number) const;
    [[nodiscard]] std::vector<Tick> ticks(int most) const;

private:
    // Wide, so that the margins of the widest extent do not overflow.
    WideFloat start_;
    WideFloat length_;
    Scale scale_;
};

// Its texts must be printable.
struct Chart {
    // A missing x or y leaves the point out.
    struct Point {
        double x = 0;
        double y = 0;
        std::size_t rows = 1;  // that a dot stands for
    };

    enum class Stroke : std::uint8_t { main, second, guide };

    struct Line {
        std::string name{};  // for the legend, if it needs one
        Stroke stroke = Stroke::main;
        std::vector<Point> points{};
    };

    struct Dimension {
        std::string name{};
        Axis::Scale scale = Axis::Scale::numbers;
    };

    std::string title{};
    std::string caption{};
    Dimension x{};
    Dimension y{};
    std::vector<Point> dots{};
    bool are_dots_binned = false;
    std::vector<Line> lines{};
    std::vector<Point> rings{};  // around points that matter
};

// Smaller, and without its paper, title and caption, which a page supplies.
void write_inline_chart(Output& out, const Chart& chart);

// Printable, and short enough for an axis.
std::string name_on_chart(std::string_view name);

// Each dot is an actual number and its estimate. The line is where a perfect model would put them all.
Chart agreement_chart(const Schema& schema, std::vector<Chart::Point> dots);

// The rows and the fitted curve if the model uses one numeric column, and otherwise predicted against actual.
// A linear model beside its training rows, as SVG.
void write_plot(Output& out, const Schema& schema, const Equation& equation, const Cells& cells);

}  // namespace id3
