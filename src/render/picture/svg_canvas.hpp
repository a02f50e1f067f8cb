// The SVG elements that every picture uses: its frame, and text.
#pragma once

#include <string_view>

#include "render/picture/typesetting.hpp"
#include "text/output.hpp"

namespace id3 {

// In pixels, from the top left.
struct Point {
    int x = 0;
    int y = 0;
};

struct Size {
    int width = 0;
    int height = 0;
};

struct TextStyle {
    Font font{};
    std::string_view colour{};
    std::string_view anchor = "middle";  // or "start" or "end"
};

// Opens the document and lays down its paper. Screen readers speak the title.
void begin_svg(Output& out, Size size, std::string_view title);
void end_svg(Output& out);

void write_svg_text(Output& out, Point baseline, std::string_view text, const TextStyle& style);

}  // namespace id3
