#include "render/picture/canvas.hpp"

#include <algorithm>
#include <cmath>

#include "render/picture/palette.hpp"
#include "text/escapes.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

constexpr std::size_t most_lines = 8;
constexpr std::size_t longest_phrase = 240;
constexpr std::size_t longest_word = 28;

// In hundredths of the font's size. A character of several bytes is charged to its first.
int advance(char letter) {
    const auto byte = static_cast<unsigned char>(letter);
    const auto is_among = [&](std::string_view letters) {
        return letters.find(letter) != std::string_view::npos;
    };
    if (byte >= 0xF0) return 130;  // emoji
    if (byte >= 0xE0) return 102;  // Chinese, Japanese, Korean and most symbols
    if (byte >= 0xC0) return 80;   // accented Latin, Greek, Cyrillic
    if (byte >= 0x80) return 0;
    if (is_among(" !'(),-./:;I[\\]fijlrt|")) return 36;
    if (is_among("%@MWmw")) return 98;
    if ((letter >= 'A' && letter <= 'Z') || is_among("#&+<=>^~")) return 78;
    return 62;
}

std::string_view first_line(std::string_view text, std::size_t columns) {
    const std::string_view fits = leading_columns(text, columns);
    if (fits.size() == text.size()) return fits;
    const std::size_t space = text.rfind(' ', fits.size());
    if (space != std::string_view::npos && space > 0) return text.substr(0, space);
    const std::size_t joint = fits.find_last_of("_-/");
    return joint == std::string_view::npos ? fits : fits.substr(0, joint + 1);
}

// A list reads best when its lines end at commas.
std::string_view first_line_of_phrase(std::string_view text, std::size_t columns) {
    const std::string_view word = text.substr(0, text.find(' '));
    if (display_width(word) > columns) return first_line(word, std::max(columns, longest_word));
    const std::string_view line = first_line(text, columns);
    const std::size_t comma = line.rfind(", ");
    const bool ends_well = line.size() == text.size() || line.ends_with(',');
    return ends_well || comma == std::string_view::npos || comma < line.size() / 2
               ? line
               : line.substr(0, comma + 1);
}

void skip_line(std::string_view& rest, std::string_view line) {
    rest.remove_prefix(std::min(rest.find_first_not_of(' ', line.size()), rest.size()));
}

}  // namespace

int text_width(std::string_view text, Font font) {
    double hundredths = 0;
    for (const char letter : text) hundredths += advance(letter);
    return static_cast<int>(std::ceil(hundredths * font.size * (font.bold ? 1.08 : 1.0) / 100));
}

int text_width(std::span<const std::string> lines, Font font) {
    int widest = 0;
    for (const std::string& line : lines) widest = std::max(widest, text_width(line, font));
    return widest;
}

int text_height(std::span<const std::string> lines, Font font) {
    return static_cast<int>(lines.size()) * font.line_height();
}

Lines wrapped(std::string_view text, std::size_t columns) {
    const std::string visible = printable(text);
    std::string_view rest = visible;
    Lines lines;
    while (!rest.empty() && lines.size() < most_lines)
        skip_line(rest, lines.emplace_back(first_line(rest, columns)));
    if (!rest.empty()) lines.back() += "…";
    return lines;
}

Lines flowed(std::span<const std::string> phrases, std::size_t columns, std::string_view joint) {
    Lines lines;
    for (const std::string& phrase : phrases) {
        const std::string text = cut_short(phrase, longest_phrase);
        if (!lines.empty() &&
            display_width(lines.back()) + display_width(joint) + display_width(text) <= columns) {
            lines.back().append(joint).append(text);
            continue;
        }
        for (std::string_view rest = text; !rest.empty();)
            skip_line(rest, lines.emplace_back(first_line_of_phrase(rest, columns)));
    }
    return lines;
}

void begin_svg(Output& out, Size size, std::string_view title) {
    out.print(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}")"
              R"( font-family="{2}" role="img">)"
              "\n<title>{3}</title>\n",
              size.width, size.height, font_family, xml_escaped(title));
    out.print(R"(<rect x="0.5" y="0.5" width="{}" height="{}" rx="8" fill="{}" stroke="{}"/>)"
              "\n",
              size.width - 1, size.height - 1, palette::paper, palette::faint_line);
}

void end_svg(Output& out) {
    out.write("</svg>\n");
}

void write_svg_text(Output& out, Point baseline, std::string_view text, const TextStyle& style) {
    out.print(R"(<text x="{}" y="{}" font-size="{}"{} text-anchor="{}" fill="{}">{}</text>)"
              "\n",
              baseline.x, baseline.y, style.font.size, style.font.bold ? R"( font-weight="bold")" : "",
              style.anchor, style.colour, xml_escaped(text));
}

}  // namespace id3
