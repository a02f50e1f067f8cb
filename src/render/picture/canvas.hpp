// The frame and the text of every SVG picture. Fonts belong to the viewer, so the room that text takes is
// estimated.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "text/output.hpp"

namespace id3 {

constexpr std::string_view font_family = "Helvetica, Arial, 'Liberation Sans', sans-serif";

// Lengths are in pixels.
struct Font {
    int size = 12;
    bool bold = false;

    [[nodiscard]] constexpr int line_height() const { return size + 4; }
};

using Lines = std::vector<std::string>;

// Errs on the wide side for the usual sans-serif fonts. The text must be printable.
int text_width(std::string_view text, Font font);
int text_width(std::span<const std::string> lines, Font font);

int text_height(std::span<const std::string> lines, Font font);

// Printable lines, short enough for a label. An ellipsis ends a text that would need too many.
Lines wrapped(std::string_view text, std::size_t columns = 28);

// Printable phrases, as many to a line as fit, with `joint` between neighbours. A phrase is broken only if it
// is too long for a line of its own, and a word only if it is very long. An ellipsis ends an endless phrase,
// at the same place whatever the columns.
Lines flowed(std::span<const std::string> phrases, std::size_t columns, std::string_view joint = " ");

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
