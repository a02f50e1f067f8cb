#include "render/picture/header.hpp"

#include <algorithm>

namespace id3 {
namespace {

constexpr int swatch = 13;
constexpr int swatch_gap = 5;
constexpr int legend_gap = 10;
constexpr int gap_after_heading = 24;
constexpr int pixels_per_column = 7;
constexpr std::size_t heading_columns = 48;

// Returns the room that they take.
Box add_text(PageHeader& header, Point corner, const Lines& lines, Font font, std::string_view colour) {
    const Box box{corner, {text_width(lines, font), text_height(lines, font)}};
    for (const std::string& line : lines) {
        header.words.push_back({{corner.x, corner.y + font.size}, line, {font, colour, "start"}});
        corner.y += font.line_height();
    }
    header.size = {std::max(header.size.width, box.right()), std::max(header.size.height, box.bottom())};
    return box;
}

// In rows of equal columns: beside the heading if one row will do, and otherwise below it.
void add_legend(PageHeader& header, const Picture& picture, int room) {
    std::vector<Lines> names;
    int pitch = 0;
    for (const LegendEntry& entry : picture.legend) {
        const Lines& name = names.emplace_back(wrapped(entry.name));
        pitch = std::max(pitch, swatch + swatch_gap + text_width(name, label_font) + legend_gap);
    }
    const Lines title = wrapped(picture.legend_title, heading_columns);
    const int indent = title.empty() ? 0 : text_width(title, label_font) + swatch_gap;
    Point next{header.size.width + gap_after_heading, heading_font.size - label_font.size};
    if (next.x + indent + pitch * std::ssize(names) - legend_gap > room) next = {0, header.size.height + 2};
    if (!title.empty()) add_text(header, next, title, label_font, palette::faint_ink);
    next.x += indent;
    for (const Lines& name : names) {
        if (next.x > indent && next.x + pitch - legend_gap > room) next = {indent, header.size.height + 2};
        header.swatches.push_back({{next.x, next.y + 1}, {swatch, swatch}});
        add_text(header, {next.x + swatch + swatch_gap, next.y}, name, label_font, palette::ink);
        next.x += pitch;
    }
}

}  // namespace

PageHeader header_of(const Picture& picture, int room) {
    PageHeader header;
    add_text(header, {}, wrapped(picture.target, heading_columns), heading_font, palette::ink);
    add_legend(header, picture, room);
    add_text(header, {0, header.size.height + 1},
             picture.caption_lines(static_cast<std::size_t>(room / pixels_per_column)), label_font,
             palette::faint_ink);
    return header;
}

}  // namespace id3
