// Dots and lines between two axes, as SVG.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "render/picture/axis.hpp"
#include "text/output.hpp"

namespace id3 {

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

// A file of its own.
void write_chart(Output& out, const Chart& chart);

// Smaller, and without its paper, title and caption, which a page supplies.
void write_inline_chart(Output& out, const Chart& chart);

// Printable, and short enough for an axis.
std::string name_on_chart(std::string_view name);

}  // namespace id3
