#include "render/picture/svg_canvas.hpp"

#include "render/picture/palette.hpp"
#include "text/xml.hpp"

namespace id3 {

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
